# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = kl2519.o \
	kl2519_divsteps.o \
	kl2519_maax.o \
	kl2519_maax_field.o \
	kl2519_portable.o \
	kl2519_portable_field.o \
	kl2519_support.o

libkl2519.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libkl2519.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libkl2519.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libkl2519.a test/selftest

.PHONY: check clean
