// SPDX-License-Identifier: 0BSD
// e41: the maa back end (64-bit limbs; mul, add, adc).
//
// A field element is 1 limbs, least significant first; they start at bits
// 0.
// Results are congruent modulo p = 2^41 - 21, and only to_bytes makes them canonical.
//   Functions take elements < 2^42
//   and give elements < 2^41 + 2^28,
// so any result is a valid input to any function. cswap, and nsqr with n = 0, only copy.
//
// For chains of operations, points can stay in extended coordinates: the four field elements
// X, Y, Z and T, with x = X/Z, y = Y/Z and x*y = T/Z, each as bounded as a function's result.
// The formulas are complete, so they hold for any points of the curve. Encoded points, scalars and
// what the functions on them return are as in e41.h.

#ifndef E41_MAA_H
#define E41_MAA_H

#include <stddef.h>
#include <stdint.h>

#include "e41_config.h"
#include "e41_protocols.h"

#define E41_MAA_LIMBS 1

E41_BEGIN_API

int e41_maa_supported(void);

/* out = scalar times the base point. */
int e41_maa_scalarmult_base(uint8_t *out, const uint8_t *scalar);

/* out = scalar times the point. */
int e41_maa_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point);

/* out = first + second. */
int e41_maa_point_add(uint8_t *out, const uint8_t *first, const uint8_t *second);

/* out = -point. */
int e41_maa_point_negate(uint8_t *out, const uint8_t *point);

/* The point's coordinates, as little-endian strings. */
int e41_maa_point_decode(uint8_t *x, uint8_t *y, const uint8_t *point);

/* The point with those coordinates, which must be below p and on the curve. */
int e41_maa_point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y);

/* Returns 0; or -1, with the neutral element, for an invalid encoding. */
int e41_maa_extended_decode(uint64_t p[4], const uint8_t *point);

/* out = the encoding of p. */
void e41_maa_extended_encode(uint8_t *out, const uint64_t p[4]);

/* p = -p. */
void e41_maa_extended_negate(uint64_t p[4]);

/* r = scalar times p. */
void e41_maa_extended_scalarmult(uint64_t r[4], const uint8_t *scalar, const uint64_t p[4]);

/* r = scalar times the base point. */
void e41_maa_extended_scalarmult_base(uint64_t r[4], const uint8_t *scalar);

/* r = the square root of a whose least residue is even. Returns 0; or -1, with r = 0, if a is
 * no square. Its time does not depend on which. Bounds and aliasing are as for invert_fermat. */
int e41_maa_sqrt(uint64_t r[1], const uint64_t a[1]);

/* Returns 0 if the string is an element, else -1. */
int e41_maa_group_check(const uint8_t *element);

/* out = a + b. */
int e41_maa_group_add(uint8_t *out, const uint8_t *a, const uint8_t *b);

/* out = a - b. */
int e41_maa_group_sub(uint8_t *out, const uint8_t *a, const uint8_t *b);

/* out = scalar times the element. */
int e41_maa_group_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *element);

/* out = scalar times the generator. */
int e41_maa_group_scalarmult_base(uint8_t *out, const uint8_t *scalar);

/* out = the element for s, which is twice as long. A uniform s gives a uniform element. */
void e41_maa_group_from_uniform(uint8_t *out, const uint8_t *s);

/* The keys for a random seed. The secret key is the seed and then the public key. */
void e41_maa_keypair(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed, e41_hash *hash);

/* Signs n bytes. The secret key must be as keypair made it: signing with another public key in
 * its second half gives the secret away. */
void e41_maa_sign(uint8_t *signature, const uint8_t *secret_key, const uint8_t *message, size_t n, e41_hash *hash);

/* Returns 0 for a valid signature, else -1. Its time depends on its inputs. */
int e41_maa_verify(const uint8_t *signature, const uint8_t *public_key, const uint8_t *message, size_t n, e41_hash *hash);

/* r = a*b
 * needs a, b < 2^42
 * gives r < 2^41 + 2^28
 * any of r, a, b may be the same array */
void e41_maa_mul(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]);

/* r = a^2
 * needs a < 2^42
 * gives r < 2^41 + 2^28
 * any of r, a may be the same array */
void e41_maa_sqr(uint64_t r[1], const uint64_t a[1]);

/* r = a^(2^n); n = 0 copies a, which then keeps its own bound
 * needs a < 2^42
 * gives r < 2^41 + 2^28
 * any of r, a may be the same array */
void e41_maa_nsqr(uint64_t r[1], const uint64_t a[1], size_t n);

/* r = a + b
 * needs a, b < 2^42
 * gives r < 2^41 + 2^28
 * any of r, a, b may be the same array */
void e41_maa_add(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]);

/* r = a - b
 * needs a, b < 2^42
 * gives r < 2^41 + 2^28
 * any of r, a, b may be the same array */
void e41_maa_sub(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]);

/* r = -a
 * needs a < 2^42
 * gives r < 2^41 + 2^28
 * any of r, a may be the same array */
void e41_maa_neg(uint64_t r[1], const uint64_t a[1]);

/* r = a*c
 * needs a < 2^42; c < 2^32
 * gives r < 2^41 + 2^28
 * any of r, a may be the same array */
void e41_maa_mul_small(uint64_t r[1], const uint64_t a[1], uint32_t c);

/* r = a, where a has twice as many limbs
 * needs a < 2^128
 * gives r < 2^41 + 2^28
 * any of r, a may be the same array */
void e41_maa_reduce(uint64_t r[1], const uint64_t a[2]);

/* exchanges a and b if bit is 1, and leaves them if it is 0
 * needs a, b < 2^42; bit < 2
 * gives a, b < 2^42
 * any of a, b may be the same array */
void e41_maa_cswap(uint64_t a[1], uint64_t b[1], uint64_t bit);

/* r = the low m bits of the little-endian string a
 * needs a < 2^48
 * gives r < 2^41 + 2^28
 * any of r, a may be the same array */
void e41_maa_from_bytes(uint64_t r[1], const uint8_t a[6]);

/* r = the least residue of a, little-endian
 * needs a < 2^42
 * gives r < 2^41
 * any of r, a may be the same array */
void e41_maa_to_bytes(uint8_t r[6], const uint64_t a[1]);

/* p = p + (x, y), negated if negate is 1, where entry = (x, y, d*x*y); an Edwards point is (X,
 * Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z
 * needs x1, y1, z1, t1, e0, e1, dxy < 2^41 + 2^28; negate < 2
 * gives x3, y3, z3, t3 < 2^41 + 2^28 */
void e41_maa_extended_add_mixed(uint64_t p[4], const uint64_t entry[3], uint64_t negate);

/* p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z
 * needs x1, y1, z1 < 2^41 + 2^28
 * gives x3, y3, z3, t3 < 2^41 + 2^28 */
void e41_maa_extended_double(uint64_t p[4]);

/* p = p + q; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z
 * needs x1, y1, z1, t1, x2, y2, z2, t2 < 2^41 + 2^28
 * gives x3, y3, z3, t3 < 2^41 + 2^28
 * any of p, q may be the same array */
void e41_maa_extended_add(uint64_t p[4], const uint64_t q[4]);

/* r = a^(p - 2), which is 1/a, or 0 for a = 0
 * needs a < 2^42
 * gives r < 2^41 + 2^28
 * any of r, a may be the same array */
void e41_maa_invert_fermat(uint64_t r[1], const uint64_t a[1]);

/* r = 1/a, or 0 for a = 0
 * needs a < 2^42
 * gives r < 2^41 + 2^28
 * any of r, a may be the same array */
void e41_maa_invert(uint64_t r[1], const uint64_t a[1]);

E41_END_API

#endif
