// SPDX-License-Identifier: 0BSD
// e41: the maa back end (64-bit limbs; mul, add, adc).
//
// A field element is 1 limbs, least significant first; they start at bits
// 0.
// Results are congruent modulo p = 2^39 - 441795, and only to_bytes makes them canonical.
//   Functions take elements < 2^40
//   and give elements < 2^39 + 2^32,
// so any result is a valid input to any function. cswap, and nsqr with n = 0, only copy.

#ifndef E41_SC_MAA_H
#define E41_SC_MAA_H

#include <stddef.h>
#include <stdint.h>

#include "e41_config.h"

#define E41_SC_MAA_LIMBS 1

E41_BEGIN_API

/* r = a*b
 * needs a, b < 2^40
 * gives r < 2^39 + 2^32
 * any of r, a, b may be the same array */
void e41_sc_maa_mul(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]);

/* r = a^2
 * needs a < 2^40
 * gives r < 2^39 + 2^32
 * any of r, a may be the same array */
void e41_sc_maa_sqr(uint64_t r[1], const uint64_t a[1]);

/* r = a^(2^n); n = 0 copies a, which then keeps its own bound
 * needs a < 2^40
 * gives r < 2^39 + 2^32
 * any of r, a may be the same array */
void e41_sc_maa_nsqr(uint64_t r[1], const uint64_t a[1], size_t n);

/* r = a + b
 * needs a, b < 2^40
 * gives r < 2^39 + 2^32
 * any of r, a, b may be the same array */
void e41_sc_maa_add(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]);

/* r = a - b
 * needs a, b < 2^40
 * gives r < 2^39 + 2^32
 * any of r, a, b may be the same array */
void e41_sc_maa_sub(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]);

/* r = -a
 * needs a < 2^40
 * gives r < 2^39 + 2^32
 * any of r, a may be the same array */
void e41_sc_maa_neg(uint64_t r[1], const uint64_t a[1]);

/* exchanges a and b if bit is 1, and leaves them if it is 0
 * needs a, b < 2^40; bit < 2
 * gives a, b < 2^40
 * any of a, b may be the same array */
void e41_sc_maa_cswap(uint64_t a[1], uint64_t b[1], uint64_t bit);

/* r = the low m bits of the little-endian string a
 * needs a < 2^40
 * gives r < 2^39 + 2^32
 * any of r, a may be the same array */
void e41_sc_maa_from_bytes(uint64_t r[1], const uint8_t a[5]);

/* r = the least residue of a, little-endian
 * needs a < 2^40
 * gives r < 2^39
 * any of r, a may be the same array */
void e41_sc_maa_to_bytes(uint8_t r[5], const uint64_t a[1]);

E41_END_API

#endif
