# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = ed25519.o \
	ed25519_divsteps.o \
	ed25519_maax.o \
	ed25519_maax_field.o \
	ed25519_portable.o \
	ed25519_portable_field.o \
	ed25519_support.o \
	ed25519_table.o

libed25519.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libed25519.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libed25519.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libed25519.a test/selftest

.PHONY: check clean
