# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = curve1174.o \
	curve1174_divsteps.o \
	curve1174_maax.o \
	curve1174_maax_field.o \
	curve1174_portable.o \
	curve1174_portable_field.o \
	curve1174_support.o \
	curve1174_table.o

libcurve1174.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

%.o: %.S
	$(CC) $(CPPFLAGS) -c $< -o $@

check: libcurve1174.a
	$(CC) $(CFLAGS) $(LDFLAGS) test/selftest.c libcurve1174.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libcurve1174.a test/selftest

.PHONY: check clean
