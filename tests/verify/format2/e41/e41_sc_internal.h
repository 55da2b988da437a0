// SPDX-License-Identifier: 0BSD
// e41: what the C files of this folder share. Not part of the API.

#ifndef E41_SC_INTERNAL_H
#define E41_SC_INTERNAL_H

#include "e41_sc.h"

#define E41_SC_PASTE(a, b, c) a##b##c
#define E41_SC_JOIN(a, b, c) E41_SC_PASTE(a, b, c)

/* What a CPU has, and its kind. The first Zen splits 256-bit vectors in two. */
enum {
    e41_sc_cpu_known = 1 << 0,
    e41_sc_cpu_x86_64 = 1 << 1,
    e41_sc_cpu_bmi2 = 1 << 2,
    e41_sc_cpu_adx = 1 << 3,
    e41_sc_cpu_avx2 = 1 << 4,
    e41_sc_cpu_avx512f = 1 << 5,
    e41_sc_cpu_avx512dq = 1 << 6,
    e41_sc_cpu_avx512ifma = 1 << 7,
    e41_sc_cpu_intel = 1 << 8,
    e41_sc_cpu_zen1 = 1 << 9,
    e41_sc_cpu_zen = 1 << 10,
    e41_sc_cpu_zen5 = 1 << 11,
};
E41_SC_HIDDEN int e41_sc_cpu_has(unsigned wanted);

/* Touches each page of that many bytes of stack below the caller, from the top down. A stack that
 * is too small then faults at its guard page, which a large frame or a wipe would step over. */
E41_SC_HIDDEN void e41_sc_probe_stack(size_t bytes);

E41_SC_HIDDEN void e41_sc_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
E41_SC_INLINE void e41_sc_wipe_stack(size_t bytes)
{
    e41_sc_wipe_below(bytes);
#if E41_SC_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile(".irp at, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128\n"
                     "{movq %0, -\\at(%%rsp)|mov [rsp - \\at], %0}\n"
                     ".endr" : : "r"((uint64_t)0) : "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
E41_SC_HIDDEN int e41_sc_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
E41_SC_HIDDEN void e41_sc_divsteps_invert(uint8_t *out, const uint8_t *in);

#endif
