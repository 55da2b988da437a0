// SPDX-License-Identifier: 0BSD
// Curve1174: what the C files of this folder share. Not part of the API.

#ifndef CURVE1174_INTERNAL_H
#define CURVE1174_INTERNAL_H

#include "curve1174.h"

#if defined(__ELF__) || defined(__APPLE__)
#define CURVE1174_HIDDEN __attribute__((visibility("hidden")))
#else
#define CURVE1174_HIDDEN
#endif
#define CURVE1174_NOINLINE __attribute__((noinline))

CURVE1174_HIDDEN void curve1174_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void curve1174_wipe_stack(size_t bytes)
{
    curve1174_wipe_below(bytes);
#if CURVE1174_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
CURVE1174_HIDDEN int curve1174_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
CURVE1174_HIDDEN void curve1174_divsteps_invert(uint8_t *out, const uint8_t *in);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define CURVE1174_ADDITIONS 43
#define CURVE1174_ENTRY_WORDS 12

struct curve1174_step {
    uint16_t first, count, bit, spacing, doubles;
};
CURVE1174_HIDDEN extern const uint64_t curve1174_table[240][CURVE1174_ENTRY_WORDS];
CURVE1174_HIDDEN extern const struct curve1174_step curve1174_steps[CURVE1174_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
CURVE1174_HIDDEN void curve1174_digits(uint8_t digits[CURVE1174_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
CURVE1174_HIDDEN void curve1174_look_up(uint64_t entry[CURVE1174_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
CURVE1174_HIDDEN void curve1174_look_up_fastest(uint64_t entry[CURVE1174_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
CURVE1174_HIDDEN int curve1174_has_avx2(void);

#endif
