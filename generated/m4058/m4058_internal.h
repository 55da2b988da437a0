// SPDX-License-Identifier: 0BSD
// M[4058]: what the C files of this folder share. Not part of the API.

#ifndef M4058_INTERNAL_H
#define M4058_INTERNAL_H

#include "m4058.h"

#if defined(__ELF__) || defined(__APPLE__)
#define M4058_HIDDEN __attribute__((visibility("hidden")))
#else
#define M4058_HIDDEN
#endif
#define M4058_NOINLINE __attribute__((noinline))

M4058_HIDDEN void m4058_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void m4058_wipe_stack(size_t bytes)
{
    m4058_wipe_below(bytes);
#if M4058_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
M4058_HIDDEN int m4058_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
M4058_HIDDEN void m4058_divsteps_invert(uint8_t *out, const uint8_t *in);

/* Every clamped scalar k has exactly BITS bits, of which the low ZERO_BITS are zero. */
#define M4058_BITS 444
#define M4058_ZERO_BITS 2
#define M4058_CLAMPED_BYTES 56

M4058_HIDDEN void m4058_clamp(uint8_t k[M4058_CLAMPED_BYTES], const uint8_t *scalar);

/* swaps[i] = bit i of k xor bit i + 1: whether a ladder's points trade roles at bit i. */
M4058_HIDDEN void m4058_swaps(uint8_t swaps[8 * M4058_CLAMPED_BYTES], const uint8_t *scalar);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define M4058_ADDITIONS 89
#define M4058_ENTRY_WORDS 24

struct m4058_step {
    uint16_t first, count, bit, spacing, doubles;
};
M4058_HIDDEN extern const uint64_t m4058_table[114][M4058_ENTRY_WORDS];
M4058_HIDDEN extern const struct m4058_step m4058_steps[M4058_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
M4058_HIDDEN void m4058_digits(uint8_t digits[M4058_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
M4058_HIDDEN void m4058_look_up(uint64_t entry[M4058_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
M4058_HIDDEN void m4058_look_up_fastest(uint64_t entry[M4058_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
M4058_HIDDEN int m4058_has_avx2(void);

#endif
