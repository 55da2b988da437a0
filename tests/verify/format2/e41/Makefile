# SPDX-License-Identifier: 0BSD
CFLAGS ?= -O2
OBJECTS = e41.o \
	e41_absent.o \
	e41_cpu.o \
	e41_divsteps.o \
	e41_fe.o \
	e41_fe_common.o \
	e41_fe_invert.o \
	e41_fe_sqrt.o \
	e41_group.o \
	e41_maa.o \
	e41_maa_field.o \
	e41_maa_group.o \
	e41_maa_sign.o \
	e41_msan.o \
	e41_sc.o \
	e41_sc_absent.o \
	e41_sc_cpu.o \
	e41_sc_divsteps.o \
	e41_sc_fe.o \
	e41_sc_fe_common.o \
	e41_sc_fe_invert.o \
	e41_sc_fe_sqrt.o \
	e41_sc_maa.o \
	e41_sc_maa_field.o \
	e41_sc_msan.o \
	e41_sign.o \
	e41_sign_scalars.o \
	e41_support.o
HEADERS = e41.h \
	e41_config.h \
	e41_fe.h \
	e41_fe_internal.h \
	e41_internal.h \
	e41_maa.h \
	e41_msan.h \
	e41_protocols.h \
	e41_sc.h \
	e41_sc_config.h \
	e41_sc_fe.h \
	e41_sc_fe_internal.h \
	e41_sc_internal.h \
	e41_sc_maa.h \
	e41_sc_msan.h

# A new archive each time: ar would keep the members of back ends that are gone.
libe41.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $(OBJECTS)

$(OBJECTS): $(HEADERS) Makefile

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $@

# CFLAGS may name the target.
%.o: %.S
	$(CC) $(CPPFLAGS) $(CFLAGS) $(ASFLAGS) -c $< -o $@

check: libe41.a
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) test/selftest.c libe41.a -o test/selftest
	test/selftest

clean:
	rm -f $(OBJECTS) libe41.a test/selftest

.PHONY: check clean
