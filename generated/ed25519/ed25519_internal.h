// SPDX-License-Identifier: 0BSD
// Ed25519: what the C files of this folder share. Not part of the API.

#ifndef ED25519_INTERNAL_H
#define ED25519_INTERNAL_H

#include "ed25519.h"

#if defined(__ELF__) || defined(__APPLE__)
#define ED25519_HIDDEN __attribute__((visibility("hidden")))
#else
#define ED25519_HIDDEN
#endif
#define ED25519_NOINLINE __attribute__((noinline))

ED25519_HIDDEN void ed25519_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void ed25519_wipe_stack(size_t bytes)
{
    ed25519_wipe_below(bytes);
#if ED25519_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
ED25519_HIDDEN int ed25519_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
ED25519_HIDDEN void ed25519_divsteps_invert(uint8_t *out, const uint8_t *in);

/* A fixed-base multiplication is ADDITIONS steps. Each adds one of `count` entries of the table,
 * from `first` on, after a doubling if `doubles`. The scalar's bits `bit + i*spacing` say which. */
#define ED25519_ADDITIONS 43
#define ED25519_ENTRY_WORDS 12

struct ed25519_step {
    uint16_t first, count, bit, spacing, doubles;
};
ED25519_HIDDEN extern const uint64_t ed25519_table[240][ED25519_ENTRY_WORDS];
ED25519_HIDDEN extern const struct ed25519_step ed25519_steps[ED25519_ADDITIONS];

/* Each step's digit: which of its entries to add, plus 128 if the sum is then to be negated. */
ED25519_HIDDEN void ed25519_digits(uint8_t digits[ED25519_ADDITIONS], const uint8_t *scalar);

/* Reads all of a step's entries, and keeps the one that the secret digit names. */
ED25519_HIDDEN void ed25519_look_up(uint64_t entry[ED25519_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);

/* The same, with AVX2 if this folder has x86-64 code and the CPU allows it. */
ED25519_HIDDEN void ed25519_look_up_fastest(uint64_t entry[ED25519_ENTRY_WORDS], size_t first, size_t count, uint8_t digit);
ED25519_HIDDEN int ed25519_has_avx2(void);

#endif
