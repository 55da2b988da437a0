// SPDX-License-Identifier: 0BSD
// KL2663(260,139): what the C files of this folder share. Not part of the API.

#ifndef KL2663_INTERNAL_H
#define KL2663_INTERNAL_H

#include "kl2663.h"

#if defined(__ELF__) || defined(__APPLE__)
#define KL2663_HIDDEN __attribute__((visibility("hidden")))
#else
#define KL2663_HIDDEN
#endif
#define KL2663_NOINLINE __attribute__((noinline))

KL2663_HIDDEN void kl2663_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
static inline __attribute__((always_inline, unused)) void kl2663_wipe_stack(size_t bytes)
{
    kl2663_wipe_below(bytes);
#if KL2663_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile("pxor %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr" : : : "xmm0", "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
KL2663_HIDDEN int kl2663_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
KL2663_HIDDEN void kl2663_divsteps_invert(uint8_t *out, const uint8_t *in);

/* Every clamped scalar k has exactly BITS bits, of which the low ZERO_BITS are zero. */
#define KL2663_BITS 264
#define KL2663_ZERO_BITS 2
#define KL2663_CLAMPED_BYTES 33

KL2663_HIDDEN void kl2663_clamp(uint8_t k[KL2663_CLAMPED_BYTES], const uint8_t *scalar);

/* swaps[i] = bit i of k xor bit i + 1: whether a ladder's points trade roles at bit i. */
KL2663_HIDDEN void kl2663_swaps(uint8_t swaps[8 * KL2663_CLAMPED_BYTES], const uint8_t *scalar);

#endif
