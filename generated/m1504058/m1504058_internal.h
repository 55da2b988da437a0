// SPDX-License-Identifier: 0BSD
// M[1504058]: what the C files of this folder share. Not part of the API.

#ifndef M1504058_INTERNAL_H
#define M1504058_INTERNAL_H

#include "m1504058.h"

#if defined(__ELF__) || defined(__APPLE__)
#define M1504058_HIDDEN __attribute__((visibility("hidden")))
#else
#define M1504058_HIDDEN
#endif
#define M1504058_NOINLINE __attribute__((noinline))

M1504058_HIDDEN void m1504058_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void m1504058_wipe_stack(size_t bytes)
{
    m1504058_wipe_below(bytes);
#if M1504058_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
M1504058_HIDDEN int m1504058_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
M1504058_HIDDEN void m1504058_divsteps_invert(uint8_t *out, const uint8_t *in);

/* Every clamped scalar k has exactly BITS bits, of which the low ZERO_BITS are zero. */
#define M1504058_BITS 521
#define M1504058_ZERO_BITS 2
#define M1504058_CLAMPED_BYTES 66

M1504058_HIDDEN void m1504058_clamp(uint8_t k[M1504058_CLAMPED_BYTES], const uint8_t *scalar);

/* swaps[i] = bit i of k xor bit i + 1: whether a ladder's points trade roles at bit i. */
M1504058_HIDDEN void m1504058_swaps(uint8_t swaps[8 * M1504058_CLAMPED_BYTES], const uint8_t *scalar);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define M1504058_ADDITIONS 87
#define M1504058_ENTRY_WORDS 28

struct m1504058_step {
    uint16_t first, count, bit, spacing, doubles;
};
M1504058_HIDDEN extern const uint64_t m1504058_table[100][M1504058_ENTRY_WORDS];
M1504058_HIDDEN extern const struct m1504058_step m1504058_steps[M1504058_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
M1504058_HIDDEN void m1504058_digits(uint8_t digits[M1504058_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
M1504058_HIDDEN void m1504058_look_up(uint64_t entry[M1504058_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
M1504058_HIDDEN void m1504058_look_up_fastest(uint64_t entry[M1504058_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
M1504058_HIDDEN int m1504058_has_avx2(void);

#endif
