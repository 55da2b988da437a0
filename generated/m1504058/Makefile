# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = m1504058.o \
	m1504058_divsteps.o \
	m1504058_maax.o \
	m1504058_maax_field.o \
	m1504058_portable.o \
	m1504058_portable_field.o \
	m1504058_support.o \
	m1504058_table.o

libm1504058.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libm1504058.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libm1504058.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libm1504058.a test/selftest

.PHONY: check clean
