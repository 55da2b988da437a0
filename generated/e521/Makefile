# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = e521.o \
	e521_divsteps.o \
	e521_maax.o \
	e521_maax_field.o \
	e521_portable.o \
	e521_portable_field.o \
	e521_support.o \
	e521_table.o

libe521.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libe521.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libe521.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libe521.a test/selftest

.PHONY: check clean
