// SPDX-License-Identifier: 0BSD
// e41: the integers modulo p = 2^41 - 21,
// on the fastest back end that this build and this CPU have.
//
// Every result is a valid input, and any output may be an input. Strings are E41_BYTES
// long and little-endian, or big-endian if the name ends in _be. No branch or address depends on
// anything but a length n. Nothing allocates, and nothing wipes the stack.

#ifndef E41_FE_H
#define E41_FE_H

#include <stddef.h>
#include <stdint.h>

#include "e41_config.h"

#define E41_BYTES 6

/* The most stack that one of these uses, when built by gcc or clang. */
#ifdef __OPTIMIZE__
#define E41_FE_STACK_BYTES 8896
#else
#define E41_FE_STACK_BYTES 8896
#endif

/* Opaque. Copy it with =; all zero bytes are 0. What else its bytes mean depends on the build and
 * the CPU, so encode it to store or send it. */
typedef struct {
    uint64_t opaque[1];
} e41_fe;

E41_BEGIN_API

/* Whether this CPU can run the rest. If it cannot, they stop the program. */
int e41_fe_supported(void);

/* r = n modulo p. */
void e41_fe_from_u64(e41_fe *r, uint64_t n);

/* r = s, and returns 0. Unless s < p, r = 0 and it returns -1. */
int e41_fe_decode(e41_fe *r, const uint8_t *s);
int e41_fe_decode_be(e41_fe *r, const uint8_t *s);

/* r = the n bytes at s, modulo p. n may be anything, 0 included. */
void e41_fe_reduce_bytes(e41_fe *r, const uint8_t *s, size_t n);
void e41_fe_reduce_bytes_be(e41_fe *r, const uint8_t *s, size_t n);

/* s = the least residue of a. */
void e41_fe_encode(uint8_t *s, const e41_fe *a);
void e41_fe_encode_be(uint8_t *s, const e41_fe *a);

/* r = a + b, a - b, a*b; a^2, -a, a/2. */
void e41_fe_add(e41_fe *r, const e41_fe *a, const e41_fe *b);
void e41_fe_sub(e41_fe *r, const e41_fe *a, const e41_fe *b);
void e41_fe_mul(e41_fe *r, const e41_fe *a, const e41_fe *b);
void e41_fe_sqr(e41_fe *r, const e41_fe *a);
void e41_fe_neg(e41_fe *r, const e41_fe *a);
void e41_fe_half(e41_fe *r, const e41_fe *a);

/* r = 1/a, or 0 for a = 0. */
void e41_fe_invert(e41_fe *r, const e41_fe *a);

/* The same for n elements; a zero spoils no other result. Up to 384 share one inversion.
 * r is a, or does not overlap it. */
void e41_fe_invert_batch(e41_fe *r, const e41_fe *a, size_t n);

/* r = a^e, where e has n bytes and may be secret. 0^0 is 1. */
void e41_fe_pow(e41_fe *r, const e41_fe *a, const uint8_t *e, size_t n);

/* r = a if bit is 0, and b if it is 1. */
void e41_fe_select(e41_fe *r, const e41_fe *a, const e41_fe *b, uint64_t bit);

/* Exchanges a and b if bit is 1, and leaves them if it is 0. */
void e41_fe_cswap(e41_fe *a, e41_fe *b, uint64_t bit);

/* 1 or 0. It is the least residue that is odd or not, and 0 is a square. */
int e41_fe_equal(const e41_fe *a, const e41_fe *b);
int e41_fe_is_zero(const e41_fe *a);
int e41_fe_is_odd(const e41_fe *a);
int e41_fe_is_square(const e41_fe *a);

/* r = the even square root of a, and returns 0. If there is none, r = 0 and it returns -1. */
int e41_fe_sqrt(e41_fe *r, const e41_fe *a);

/* The same for u/v, without an inversion: v*r^2 = u. So v = 0 gives -1, unless u = 0 too. */
int e41_fe_sqrt_ratio(e41_fe *r, const e41_fe *u, const e41_fe *v);

E41_END_API

#endif
