# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = kl2663.o \
	kl2663_divsteps.o \
	kl2663_maax.o \
	kl2663_maax_field.o \
	kl2663_portable.o \
	kl2663_portable_field.o \
	kl2663_support.o

libkl2663.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libkl2663.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libkl2663.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libkl2663.a test/selftest

.PHONY: check clean
