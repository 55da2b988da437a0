// SPDX-License-Identifier: 0BSD
// e41: what the C files of this folder share. Not part of the API.

#ifndef E41_INTERNAL_H
#define E41_INTERNAL_H

#include "e41.h"

#define E41_PASTE(a, b, c) a##b##c
#define E41_JOIN(a, b, c) E41_PASTE(a, b, c)

/* What a CPU has, and its kind. The first Zen splits 256-bit vectors in two. */
enum {
    e41_cpu_known = 1 << 0,
    e41_cpu_x86_64 = 1 << 1,
    e41_cpu_bmi2 = 1 << 2,
    e41_cpu_adx = 1 << 3,
    e41_cpu_avx2 = 1 << 4,
    e41_cpu_avx512f = 1 << 5,
    e41_cpu_avx512dq = 1 << 6,
    e41_cpu_avx512ifma = 1 << 7,
    e41_cpu_intel = 1 << 8,
    e41_cpu_zen1 = 1 << 9,
    e41_cpu_zen = 1 << 10,
    e41_cpu_zen5 = 1 << 11,
};
E41_HIDDEN int e41_cpu_has(unsigned wanted);

/* The values are far apart, so that no compiler makes a table of jumps, which is beyond the prover. */
enum e41_backend {
    e41_use_none,
    e41_use_maa = 25 << 0,
};

/* The back end for anything but a batch. */
E41_HIDDEN enum e41_backend e41_choose_single(void);

/* Touches each page of that many bytes of stack below the caller, from the top down. A stack that
 * is too small then faults at its guard page, which a large frame or a wipe would step over. */
E41_HIDDEN void e41_probe_stack(size_t bytes);

E41_HIDDEN void e41_wipe_below(size_t bytes);

/* Zeroes that many bytes of stack below the caller, where its callees left their secrets. */
E41_INLINE void e41_wipe_stack(size_t bytes)
{
    e41_wipe_below(bytes);
#if E41_X86_64
    /* That call's own frame has gaps. A function that calls keeps nothing in its red zone. */
    __asm__ volatile(".irp at, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128\n"
                     "{movq %0, -\\at(%%rsp)|mov [rsp - \\at], %0}\n"
                     ".endr" : : "r"((uint64_t)0) : "memory");
#endif
}

/* -1 if the string is all zero, else 0. */
E41_HIDDEN int e41_all_zero(const uint8_t *string);

/* out = 1/in, or 0 for 0, as canonical strings. */
E41_HIDDEN void e41_divsteps_invert(uint8_t *out, const uint8_t *in);

/* What signatures do with hashes and scalars. Scalars have E41_POINT_BYTES. */

/* The stack that these use, beside the hash's own. */
#ifdef __OPTIMIZE__
#define E41_SCALARS_DEPTH 1152
#else
#define E41_SCALARS_DEPTH 1152
#endif

/* out = the digest of the head and the message. */
E41_HIDDEN void e41_sign_digest(uint8_t *out, const uint8_t *head, size_t length, const uint8_t *message, size_t n, e41_hash *hash);

/* out = the digest modulo l. */
E41_HIDDEN void e41_sign_reduce(uint8_t *out, const uint8_t *digest);

/* out = nonce + challenge*secret modulo l. */
E41_HIDDEN void e41_sign_respond(uint8_t *out, const uint8_t *nonce, const uint8_t *challenge, const uint8_t *secret);

/* 0 if s < l, else -1. Its time depends on s. */
E41_HIDDEN int e41_sign_is_reduced(const uint8_t *s);

/* Picks a c that is not 0 modulo l, and gives the digits of four numbers, the lowest first and
 * taking turns: -c, -c*k, and the low 20 bits and the rest of c*s. Each digit is 0 or odd, plus
 * 128 if it is negative. Returns how many fours count. Its time depends on its inputs. */
E41_HIDDEN size_t e41_sign_shorten(uint8_t digits[160], const uint8_t *s, const uint8_t *k);

#endif
