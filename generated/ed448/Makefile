# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = ed448.o \
	ed448_divsteps.o \
	ed448_maax.o \
	ed448_maax_field.o \
	ed448_portable.o \
	ed448_portable_field.o \
	ed448_support.o \
	ed448_table.o

libed448.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libed448.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libed448.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libed448.a test/selftest

.PHONY: check clean
