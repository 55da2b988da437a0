// SPDX-License-Identifier: 0BSD
// Curve25519: what the C files of this folder share. Not part of the API.

#ifndef CURVE25519_INTERNAL_H
#define CURVE25519_INTERNAL_H

#include "curve25519.h"

#if defined(__ELF__) || defined(__APPLE__)
#define CURVE25519_HIDDEN __attribute__((visibility("hidden")))
#else
#define CURVE25519_HIDDEN
#endif
#define CURVE25519_NOINLINE __attribute__((noinline))

CURVE25519_HIDDEN void curve25519_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void curve25519_wipe_stack(size_t bytes)
{
    curve25519_wipe_below(bytes);
#if CURVE25519_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
CURVE25519_HIDDEN int curve25519_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
CURVE25519_HIDDEN void curve25519_divsteps_invert(uint8_t *out, const uint8_t *in);

/* Every clamped scalar k has exactly BITS bits, of which the low ZERO_BITS are zero. */
#define CURVE25519_BITS 255
#define CURVE25519_ZERO_BITS 3
#define CURVE25519_CLAMPED_BYTES 32

CURVE25519_HIDDEN void curve25519_clamp(uint8_t k[CURVE25519_CLAMPED_BYTES], const uint8_t *scalar);

/* swaps[i] = bit i of k xor bit i + 1: whether a ladder's points trade roles at bit i. */
CURVE25519_HIDDEN void curve25519_swaps(uint8_t swaps[8 * CURVE25519_CLAMPED_BYTES], const uint8_t *scalar);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define CURVE25519_ADDITIONS 42
#define CURVE25519_ENTRY_WORDS 12

struct curve25519_step {
    uint16_t first, count, bit, spacing, doubles;
};
CURVE25519_HIDDEN extern const uint64_t curve25519_table[256][CURVE25519_ENTRY_WORDS];
CURVE25519_HIDDEN extern const struct curve25519_step curve25519_steps[CURVE25519_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
CURVE25519_HIDDEN void curve25519_digits(uint8_t digits[CURVE25519_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
CURVE25519_HIDDEN void curve25519_look_up(uint64_t entry[CURVE25519_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
CURVE25519_HIDDEN void curve25519_look_up_fastest(uint64_t entry[CURVE25519_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
CURVE25519_HIDDEN int curve25519_has_avx2(void);

#endif
