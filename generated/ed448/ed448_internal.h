// SPDX-License-Identifier: 0BSD
// Ed448: what the C files of this folder share. Not part of the API.

#ifndef ED448_INTERNAL_H
#define ED448_INTERNAL_H

#include "ed448.h"

#if defined(__ELF__) || defined(__APPLE__)
#define ED448_HIDDEN __attribute__((visibility("hidden")))
#else
#define ED448_HIDDEN
#endif
#define ED448_NOINLINE __attribute__((noinline))

ED448_HIDDEN void ed448_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void ed448_wipe_stack(size_t bytes)
{
    ed448_wipe_below(bytes);
#if ED448_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
ED448_HIDDEN int ed448_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
ED448_HIDDEN void ed448_divsteps_invert(uint8_t *out, const uint8_t *in);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define ED448_ADDITIONS 92
#define ED448_ENTRY_WORDS 24

struct ed448_step {
    uint16_t first, count, bit, spacing, doubles;
};
ED448_HIDDEN extern const uint64_t ed448_table[114][ED448_ENTRY_WORDS];
ED448_HIDDEN extern const struct ed448_step ed448_steps[ED448_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
ED448_HIDDEN void ed448_digits(uint8_t digits[ED448_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
ED448_HIDDEN void ed448_look_up(uint64_t entry[ED448_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
ED448_HIDDEN void ed448_look_up_fastest(uint64_t entry[ED448_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
ED448_HIDDEN int ed448_has_avx2(void);

#endif
