# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = kl25519.o \
	kl25519_divsteps.o \
	kl25519_maax.o \
	kl25519_maax_field.o \
	kl25519_portable.o \
	kl25519_portable_field.o \
	kl25519_support.o

libkl25519.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libkl25519.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libkl25519.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libkl25519.a test/selftest

.PHONY: check clean
