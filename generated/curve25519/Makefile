# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = curve25519.o \
	curve25519_avx2.o \
	curve25519_avx2_batch.o \
	curve25519_avx2_batch_field.o \
	curve25519_avx2_field.o \
	curve25519_divsteps.o \
	curve25519_maa.o \
	curve25519_maa_field.o \
	curve25519_maa_unsat.o \
	curve25519_maa_unsat_field.o \
	curve25519_maax.o \
	curve25519_maax_field.o \
	curve25519_mxaa.o \
	curve25519_mxaa_field.o \
	curve25519_portable.o \
	curve25519_portable_field.o \
	curve25519_support.o \
	curve25519_table.o

libcurve25519.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libcurve25519.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libcurve25519.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libcurve25519.a test/selftest

.PHONY: check clean
