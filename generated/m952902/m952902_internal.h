// SPDX-License-Identifier: 0BSD
// M[952902]: what the C files of this folder share. Not part of the API.

#ifndef M952902_INTERNAL_H
#define M952902_INTERNAL_H

#include "m952902.h"

#if defined(__ELF__) || defined(__APPLE__)
#define M952902_HIDDEN __attribute__((visibility("hidden")))
#else
#define M952902_HIDDEN
#endif
#define M952902_NOINLINE __attribute__((noinline))

M952902_HIDDEN void m952902_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void m952902_wipe_stack(size_t bytes)
{
    m952902_wipe_below(bytes);
#if M952902_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
M952902_HIDDEN int m952902_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
M952902_HIDDEN void m952902_divsteps_invert(uint8_t *out, const uint8_t *in);

/* Every clamped scalar k has exactly BITS bits, of which the low ZERO_BITS are zero. */
#define M952902_BITS 510
#define M952902_ZERO_BITS 3
#define M952902_CLAMPED_BYTES 64

M952902_HIDDEN void m952902_clamp(uint8_t k[M952902_CLAMPED_BYTES], const uint8_t *scalar);

/* swaps[i] = bit i of k xor bit i + 1: whether a ladder's points trade roles at bit i. */
M952902_HIDDEN void m952902_swaps(uint8_t swaps[8 * M952902_CLAMPED_BYTES], const uint8_t *scalar);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define M952902_ADDITIONS 102
#define M952902_ENTRY_WORDS 24

struct m952902_step {
    uint16_t first, count, bit, spacing, doubles;
};
M952902_HIDDEN extern const uint64_t m952902_table[114][M952902_ENTRY_WORDS];
M952902_HIDDEN extern const struct m952902_step m952902_steps[M952902_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
M952902_HIDDEN void m952902_digits(uint8_t digits[M952902_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
M952902_HIDDEN void m952902_look_up(uint64_t entry[M952902_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
M952902_HIDDEN void m952902_look_up_fastest(uint64_t entry[M952902_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
M952902_HIDDEN int m952902_has_avx2(void);

#endif
