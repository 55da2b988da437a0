# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = curve448.o \
	curve448_divsteps.o \
	curve448_maax.o \
	curve448_maax_field.o \
	curve448_portable.o \
	curve448_portable_field.o \
	curve448_support.o \
	curve448_table.o

libcurve448.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libcurve448.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libcurve448.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libcurve448.a test/selftest

.PHONY: check clean
