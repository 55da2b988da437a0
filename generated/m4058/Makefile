# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = m4058.o \
	m4058_divsteps.o \
	m4058_maax.o \
	m4058_maax_field.o \
	m4058_portable.o \
	m4058_portable_field.o \
	m4058_support.o \
	m4058_table.o

libm4058.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libm4058.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libm4058.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libm4058.a test/selftest

.PHONY: check clean
