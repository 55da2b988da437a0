# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = m4698.o \
	m4698_divsteps.o \
	m4698_maax.o \
	m4698_maax_field.o \
	m4698_portable.o \
	m4698_portable_field.o \
	m4698_support.o \
	m4698_table.o

libm4698.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libm4698.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libm4698.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libm4698.a test/selftest

.PHONY: check clean
