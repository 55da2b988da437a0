// SPDX-License-Identifier: 0BSD
// Curve448: what the C files of this folder share. Not part of the API.

#ifndef CURVE448_INTERNAL_H
#define CURVE448_INTERNAL_H

#include "curve448.h"

#if defined(__ELF__) || defined(__APPLE__)
#define CURVE448_HIDDEN __attribute__((visibility("hidden")))
#else
#define CURVE448_HIDDEN
#endif
#define CURVE448_NOINLINE __attribute__((noinline))

CURVE448_HIDDEN void curve448_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void curve448_wipe_stack(size_t bytes)
{
    curve448_wipe_below(bytes);
#if CURVE448_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
CURVE448_HIDDEN int curve448_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
CURVE448_HIDDEN void curve448_divsteps_invert(uint8_t *out, const uint8_t *in);

/* Every clamped scalar k has exactly BITS bits, of which the low ZERO_BITS are zero. */
#define CURVE448_BITS 448
#define CURVE448_ZERO_BITS 2
#define CURVE448_CLAMPED_BYTES 56

CURVE448_HIDDEN void curve448_clamp(uint8_t k[CURVE448_CLAMPED_BYTES], const uint8_t *scalar);

/* swaps[i] = bit i of k xor bit i + 1: whether a ladder's points trade roles at bit i. */
CURVE448_HIDDEN void curve448_swaps(uint8_t swaps[8 * CURVE448_CLAMPED_BYTES], const uint8_t *scalar);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define CURVE448_ADDITIONS 89
#define CURVE448_ENTRY_WORDS 24

struct curve448_step {
    uint16_t first, count, bit, spacing, doubles;
};
CURVE448_HIDDEN extern const uint64_t curve448_table[128][CURVE448_ENTRY_WORDS];
CURVE448_HIDDEN extern const struct curve448_step curve448_steps[CURVE448_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
CURVE448_HIDDEN void curve448_digits(uint8_t digits[CURVE448_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
CURVE448_HIDDEN void curve448_look_up(uint64_t entry[CURVE448_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
CURVE448_HIDDEN void curve448_look_up_fastest(uint64_t entry[CURVE448_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
CURVE448_HIDDEN int curve448_has_avx2(void);

#endif
