# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = m952902.o \
	m952902_divsteps.o \
	m952902_maax.o \
	m952902_maax_field.o \
	m952902_portable.o \
	m952902_portable_field.o \
	m952902_support.o \
	m952902_table.o

libm952902.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libm952902.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libm952902.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libm952902.a test/selftest

.PHONY: check clean
