// SPDX-License-Identifier: 0BSD
// M[996558]: what the C files of this folder share. Not part of the API.

#ifndef M996558_INTERNAL_H
#define M996558_INTERNAL_H

#include "m996558.h"

#if defined(__ELF__) || defined(__APPLE__)
#define M996558_HIDDEN __attribute__((visibility("hidden")))
#else
#define M996558_HIDDEN
#endif
#define M996558_NOINLINE __attribute__((noinline))

M996558_HIDDEN void m996558_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void m996558_wipe_stack(size_t bytes)
{
    m996558_wipe_below(bytes);
#if M996558_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
M996558_HIDDEN int m996558_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
M996558_HIDDEN void m996558_divsteps_invert(uint8_t *out, const uint8_t *in);

/* Every clamped scalar k has exactly BITS bits, of which the low ZERO_BITS are zero. */
#define M996558_BITS 506
#define M996558_ZERO_BITS 2
#define M996558_CLAMPED_BYTES 64

M996558_HIDDEN void m996558_clamp(uint8_t k[M996558_CLAMPED_BYTES], const uint8_t *scalar);

/* swaps[i] = bit i of k xor bit i + 1: whether a ladder's points trade roles at bit i. */
M996558_HIDDEN void m996558_swaps(uint8_t swaps[8 * M996558_CLAMPED_BYTES], const uint8_t *scalar);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define M996558_ADDITIONS 101
#define M996558_ENTRY_WORDS 24

struct m996558_step {
    uint16_t first, count, bit, spacing, doubles;
};
M996558_HIDDEN extern const uint64_t m996558_table[120][M996558_ENTRY_WORDS];
M996558_HIDDEN extern const struct m996558_step m996558_steps[M996558_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
M996558_HIDDEN void m996558_digits(uint8_t digits[M996558_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
M996558_HIDDEN void m996558_look_up(uint64_t entry[M996558_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
M996558_HIDDEN void m996558_look_up_fastest(uint64_t entry[M996558_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
M996558_HIDDEN int m996558_has_avx2(void);

#endif
