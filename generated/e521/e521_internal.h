// SPDX-License-Identifier: 0BSD
// E-521: what the C files of this folder share. Not part of the API.

#ifndef E521_INTERNAL_H
#define E521_INTERNAL_H

#include "e521.h"

#if defined(__ELF__) || defined(__APPLE__)
#define E521_HIDDEN __attribute__((visibility("hidden")))
#else
#define E521_HIDDEN
#endif
#define E521_NOINLINE __attribute__((noinline))

E521_HIDDEN void e521_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void e521_wipe_stack(size_t bytes)
{
    e521_wipe_below(bytes);
#if E521_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
E521_HIDDEN int e521_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
E521_HIDDEN void e521_divsteps_invert(uint8_t *out, const uint8_t *in);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define E521_ADDITIONS 106
#define E521_ENTRY_WORDS 28

struct e521_step {
    uint16_t first, count, bit, spacing, doubles;
};
E521_HIDDEN extern const uint64_t e521_table[104][E521_ENTRY_WORDS];
E521_HIDDEN extern const struct e521_step e521_steps[E521_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
E521_HIDDEN void e521_digits(uint8_t digits[E521_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
E521_HIDDEN void e521_look_up(uint64_t entry[E521_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
E521_HIDDEN void e521_look_up_fastest(uint64_t entry[E521_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
E521_HIDDEN int e521_has_avx2(void);

#endif
