// SPDX-License-Identifier: 0BSD
// M[4698]: what the C files of this folder share. Not part of the API.

#ifndef M4698_INTERNAL_H
#define M4698_INTERNAL_H

#include "m4698.h"

#if defined(__ELF__) || defined(__APPLE__)
#define M4698_HIDDEN __attribute__((visibility("hidden")))
#else
#define M4698_HIDDEN
#endif
#define M4698_NOINLINE __attribute__((noinline))

M4698_HIDDEN void m4698_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void m4698_wipe_stack(size_t bytes)
{
    m4698_wipe_below(bytes);
#if M4698_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
M4698_HIDDEN int m4698_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
M4698_HIDDEN void m4698_divsteps_invert(uint8_t *out, const uint8_t *in);

/* Every clamped scalar k has exactly BITS bits, of which the low ZERO_BITS are zero. */
#define M4698_BITS 251
#define M4698_ZERO_BITS 2
#define M4698_CLAMPED_BYTES 32

M4698_HIDDEN void m4698_clamp(uint8_t k[M4698_CLAMPED_BYTES], const uint8_t *scalar);

/* swaps[i] = bit i of k xor bit i + 1: whether a ladder's points trade roles at bit i. */
M4698_HIDDEN void m4698_swaps(uint8_t swaps[8 * M4698_CLAMPED_BYTES], const uint8_t *scalar);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define M4698_ADDITIONS 42
#define M4698_ENTRY_WORDS 12

struct m4698_step {
    uint16_t first, count, bit, spacing, doubles;
};
M4698_HIDDEN extern const uint64_t m4698_table[228][M4698_ENTRY_WORDS];
M4698_HIDDEN extern const struct m4698_step m4698_steps[M4698_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
M4698_HIDDEN void m4698_digits(uint8_t digits[M4698_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
M4698_HIDDEN void m4698_look_up(uint64_t entry[M4698_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
M4698_HIDDEN void m4698_look_up_fastest(uint64_t entry[M4698_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
M4698_HIDDEN int m4698_has_avx2(void);

#endif
