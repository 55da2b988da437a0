# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = m996558.o \
	m996558_divsteps.o \
	m996558_maax.o \
	m996558_maax_field.o \
	m996558_portable.o \
	m996558_portable_field.o \
	m996558_support.o \
	m996558_table.o

libm996558.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libm996558.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libm996558.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libm996558.a test/selftest

.PHONY: check clean
