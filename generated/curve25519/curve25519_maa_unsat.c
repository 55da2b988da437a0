// SPDX-License-Identifier: 0BSD
// Curve25519: the functions of the maa_unsat back end that are built from its kernels.

#include "curve25519_internal.h"

#if CURVE25519_X86_64

enum { LIMBS = 5 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
CURVE25519_NOINLINE void curve25519_maa_unsat_invert_fermat(uint64_t r[5], const uint64_t a[5])
{
    uint64_t t[4][5];
    curve25519_maa_unsat_sqr(t[0], a); /* t1 = a^2 */
    curve25519_maa_unsat_mul(t[0], t[0], a); /* ones2 = t1*a */
    curve25519_maa_unsat_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    curve25519_maa_unsat_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    curve25519_maa_unsat_sqr(t[1], t[1]); /* t3 = ones4^2 */
    curve25519_maa_unsat_mul(t[1], t[1], a); /* ones5 = t3*a */
    curve25519_maa_unsat_nsqr(t[2], t[1], 5u); /* t4 = ones5^(2^5) */
    curve25519_maa_unsat_mul(t[2], t[2], t[1]); /* ones10 = t4*ones5 */
    curve25519_maa_unsat_nsqr(t[3], t[2], 5u); /* t5 = ones10^(2^5) */
    curve25519_maa_unsat_mul(t[1], t[3], t[1]); /* ones15 = t5*ones5 */
    curve25519_maa_unsat_nsqr(t[3], t[1], 15u); /* t6 = ones15^(2^15) */
    curve25519_maa_unsat_mul(t[1], t[3], t[1]); /* ones30 = t6*ones15 */
    curve25519_maa_unsat_nsqr(t[3], t[1], 30u); /* t7 = ones30^(2^30) */
    curve25519_maa_unsat_mul(t[1], t[3], t[1]); /* ones60 = t7*ones30 */
    curve25519_maa_unsat_nsqr(t[3], t[1], 60u); /* t8 = ones60^(2^60) */
    curve25519_maa_unsat_mul(t[1], t[3], t[1]); /* ones120 = t8*ones60 */
    curve25519_maa_unsat_nsqr(t[3], t[1], 120u); /* t9 = ones120^(2^120) */
    curve25519_maa_unsat_mul(t[1], t[3], t[1]); /* ones240 = t9*ones120 */
    curve25519_maa_unsat_nsqr(t[1], t[1], 10u); /* t10 = ones240^(2^10) */
    curve25519_maa_unsat_mul(t[2], t[1], t[2]); /* ones250 = t10*ones10 */
    curve25519_maa_unsat_nsqr(t[2], t[2], 2u); /* t11 = ones250^(2^2) */
    curve25519_maa_unsat_mul(t[2], t[2], a); /* t12 = t11*a */
    curve25519_maa_unsat_nsqr(t[2], t[2], 3u); /* t13 = t12^(2^3) */
    curve25519_maa_unsat_mul(r, t[2], t[0]); /* t14 = t13*ones2 */
}

/* doubles the point (x : z) */
CURVE25519_HIDDEN void curve25519_maa_unsat_ladder_double(uint64_t x[5], uint64_t z[5]);
CURVE25519_NOINLINE void curve25519_maa_unsat_ladder_double(uint64_t x[5], uint64_t z[5])
{
    uint64_t t[4][5];
    curve25519_maa_unsat_add(t[0], x, z); /* s = x + z */
    curve25519_maa_unsat_sub(t[1], x, z); /* t = x - z */
    curve25519_maa_unsat_sqr(t[0], t[0]); /* ss = s^2 */
    curve25519_maa_unsat_sqr(t[1], t[1]); /* tt = t^2 */
    curve25519_maa_unsat_sub(t[2], t[0], t[1]); /* e = ss - tt */
    curve25519_maa_unsat_mul_small(t[3], t[2], 121665u); /* t1 = 121665*e */
    curve25519_maa_unsat_add(t[3], t[0], t[3]); /* f = ss + t1 */
    curve25519_maa_unsat_mul(x, t[0], t[1]); /* x4 = ss*tt */
    curve25519_maa_unsat_mul(z, t[2], t[3]); /* z4 = e*f */
}

/* r = a^((q - 1)/2), where p - 1 = 2^2*q */
CURVE25519_HIDDEN void curve25519_maa_unsat_sqrt_power(uint64_t r[5], const uint64_t a[5]);
CURVE25519_NOINLINE void curve25519_maa_unsat_sqrt_power(uint64_t r[5], const uint64_t a[5])
{
    uint64_t t[3][5];
    curve25519_maa_unsat_sqr(t[0], a); /* t1 = a^2 */
    curve25519_maa_unsat_mul(t[0], t[0], a); /* ones2 = t1*a */
    curve25519_maa_unsat_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    curve25519_maa_unsat_mul(t[0], t[1], t[0]); /* ones4 = t2*ones2 */
    curve25519_maa_unsat_sqr(t[0], t[0]); /* t3 = ones4^2 */
    curve25519_maa_unsat_mul(t[0], t[0], a); /* ones5 = t3*a */
    curve25519_maa_unsat_nsqr(t[1], t[0], 5u); /* t4 = ones5^(2^5) */
    curve25519_maa_unsat_mul(t[1], t[1], t[0]); /* ones10 = t4*ones5 */
    curve25519_maa_unsat_nsqr(t[2], t[1], 5u); /* t5 = ones10^(2^5) */
    curve25519_maa_unsat_mul(t[0], t[2], t[0]); /* ones15 = t5*ones5 */
    curve25519_maa_unsat_nsqr(t[2], t[0], 15u); /* t6 = ones15^(2^15) */
    curve25519_maa_unsat_mul(t[0], t[2], t[0]); /* ones30 = t6*ones15 */
    curve25519_maa_unsat_nsqr(t[2], t[0], 30u); /* t7 = ones30^(2^30) */
    curve25519_maa_unsat_mul(t[0], t[2], t[0]); /* ones60 = t7*ones30 */
    curve25519_maa_unsat_nsqr(t[2], t[0], 60u); /* t8 = ones60^(2^60) */
    curve25519_maa_unsat_mul(t[0], t[2], t[0]); /* ones120 = t8*ones60 */
    curve25519_maa_unsat_nsqr(t[2], t[0], 120u); /* t9 = ones120^(2^120) */
    curve25519_maa_unsat_mul(t[0], t[2], t[0]); /* ones240 = t9*ones120 */
    curve25519_maa_unsat_nsqr(t[0], t[0], 10u); /* t10 = ones240^(2^10) */
    curve25519_maa_unsat_mul(t[1], t[0], t[1]); /* ones250 = t10*ones10 */
    curve25519_maa_unsat_nsqr(t[1], t[1], 2u); /* t11 = ones250^(2^2) */
    curve25519_maa_unsat_mul(r, t[1], a); /* t12 = t11*a */
}

/* p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
CURVE25519_HIDDEN void curve25519_maa_unsat_extended_double(uint64_t p[20]);
CURVE25519_NOINLINE void curve25519_maa_unsat_extended_double(uint64_t p[20])
{
    uint64_t t[5][5];
    curve25519_maa_unsat_sqr(t[0], p); /* xx = x1^2 */
    curve25519_maa_unsat_sqr(t[1], p + 5); /* yy = y1^2 */
    curve25519_maa_unsat_sqr(t[2], p + 10); /* zz = z1^2 */
    curve25519_maa_unsat_add(t[3], p, p + 5); /* t1 = x1 + y1 */
    curve25519_maa_unsat_sqr(t[3], t[3]); /* ss = t1^2 */
    curve25519_maa_unsat_add(t[4], t[0], t[1]); /* h = xx + yy */
    curve25519_maa_unsat_sub(t[1], t[0], t[1]); /* g = xx - yy */
    curve25519_maa_unsat_sub(t[3], t[4], t[3]); /* e = h - ss */
    curve25519_maa_unsat_add(t[2], t[2], t[2]); /* t2 = zz + zz */
    curve25519_maa_unsat_add(t[2], t[1], t[2]); /* f = g + t2 */
    curve25519_maa_unsat_mul(p, t[3], t[2]); /* x3 = e*f */
    curve25519_maa_unsat_mul(p + 5, t[1], t[4]); /* y3 = g*h */
    curve25519_maa_unsat_mul(p + 10, t[2], t[1]); /* z3 = f*g */
    curve25519_maa_unsat_mul(p + 15, t[3], t[4]); /* t3 = e*h */
}

void curve25519_maa_unsat_invert(uint64_t r[5], const uint64_t a[5])
{
    uint8_t string[CURVE25519_BYTES];
    curve25519_maa_unsat_to_bytes(string, a);
    curve25519_divsteps_invert(string, string);
    curve25519_maa_unsat_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[CURVE25519_BYTES];
    curve25519_maa_unsat_sub(gap, a, b);
    curve25519_maa_unsat_to_bytes(string, gap);
    return (uint64_t)curve25519_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[CURVE25519_BYTES];
    curve25519_maa_unsat_mul(t, u, v);
    curve25519_maa_unsat_sqrt_power(w, t);
    curve25519_maa_unsat_mul(x, u, w);

    /* Tonelli and Shanks: x^2*v = u*t throughout, and each round halves the order that t may have.
     * c starts with order 2^2. */
    uint64_t one[LIMBS] = {1}, c[LIMBS] = {0x61b274a0ea0b0u, 0xd5a5fc8f189du, 0x7ef5e9cbd0c60u, 0x78595a6804c9eu, 0x2b8324804fc1du};
    curve25519_maa_unsat_sqr(w, w);
    curve25519_maa_unsat_mul(t, t, w);
    for (size_t i = 1; i--;) {
        curve25519_maa_unsat_nsqr(w, t, i);
        uint64_t move = 1 ^ equal(w, one);
        curve25519_maa_unsat_mul(w, x, c);
        curve25519_maa_unsat_cswap(x, w, move);
        curve25519_maa_unsat_sqr(c, c);
        curve25519_maa_unsat_mul(w, t, c);
        curve25519_maa_unsat_cswap(t, w, move);
    }

    curve25519_maa_unsat_sqr(t, x);
    curve25519_maa_unsat_mul(t, t, v);
    uint64_t found = equal(t, u);
    curve25519_maa_unsat_to_bytes(string, x);
    curve25519_maa_unsat_neg(w, x);
    curve25519_maa_unsat_cswap(x, w, (string[0] ^ odd) & 1);
    curve25519_maa_unsat_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int curve25519_maa_unsat_sqrt(uint64_t r[5], const uint64_t a[5])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

CURVE25519_HIDDEN void curve25519_maa_unsat_extended_add_mixed(uint64_t p[20], const uint64_t entry[15], uint64_t negate);

CURVE25519_HIDDEN void curve25519_maa_unsat_from_words(uint64_t r[5], const uint64_t a[4]);

/* p = scalar times the base point, from the table, as an Edwards point (X, Y, Z, T). */
static void walk(uint64_t *p, const uint8_t *scalar)
{
    uint8_t digits[CURVE25519_ADDITIONS];
    uint64_t words[CURVE25519_ENTRY_WORDS], entry[3 * LIMBS];

    curve25519_digits(digits, scalar);
    for (size_t i = 0; i < 4 * LIMBS; i++)
        p[i] = i == LIMBS || i == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < CURVE25519_ADDITIONS; i++) {
        const struct curve25519_step *step = &curve25519_steps[i];
        if (step->doubles)
            curve25519_maa_unsat_extended_double(p);
        curve25519_look_up_fastest(words, step->first, step->count, digits[i]);
        for (size_t j = 0; j < 3; j++)
            curve25519_maa_unsat_from_words(entry + j * LIMBS, words + j * 4);
        curve25519_maa_unsat_extended_add_mixed(p, entry, digits[i] >> 7);
    }
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 4736 };
#else
enum { STACK_BYTES = 6528 };
#endif

/* out = x/z, or zero for the neutral element. Destroys x and z. */
static void encode(uint8_t *out, uint64_t *x, uint64_t *z)
{
    curve25519_maa_unsat_invert(z, z);
    curve25519_maa_unsat_mul(x, x, z);
    curve25519_maa_unsat_to_bytes(out, x);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static CURVE25519_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    enum { STEPS = CURVE25519_BITS - 1 - CURVE25519_ZERO_BITS };
    uint8_t swaps[8 * CURVE25519_CLAMPED_BYTES];
    uint64_t x1[LIMBS] = {9}, state[4 * LIMBS];
    uint64_t *x2 = state, *z2 = x2 + LIMBS, *x3 = z2 + LIMBS, *z3 = x3 + LIMBS;

    curve25519_swaps(swaps, scalar);
    if (u)
        curve25519_maa_unsat_from_bytes(x1, u);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < LIMBS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i == 0;
    }
    curve25519_maa_unsat_ladder_double(x2, z2);
    curve25519_maa_unsat_ladder_step(state, x1, swaps + CURVE25519_ZERO_BITS, STEPS);

    /* The low bits are zero, so they need only doublings. */
    curve25519_maa_unsat_cswap(x2, x3, swaps[CURVE25519_ZERO_BITS - 1]);
    curve25519_maa_unsat_cswap(z2, z3, swaps[CURVE25519_ZERO_BITS - 1]);
    for (int i = 0; i < CURVE25519_ZERO_BITS; i++)
        curve25519_maa_unsat_ladder_double(x2, z2);
    encode(out, x2, z2);
}

int curve25519_maa_unsat_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    curve25519_wipe_stack(STACK_BYTES);
    return curve25519_all_zero(out);
}

/* On the Edwards partner, where u = (1 + y)/(1 - y). The neutral element gives 2/0, which is 0. */
static CURVE25519_NOINLINE void fixed_base(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[4 * LIMBS], *top = p, *y = p + LIMBS, *z = p + 2 * LIMBS;
    walk(p, scalar);
    curve25519_maa_unsat_add(top, z, y);
    curve25519_maa_unsat_sub(z, z, y);
    encode(out, top, z);
}

int curve25519_maa_unsat_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    fixed_base(out, scalar);
    curve25519_wipe_stack(STACK_BYTES);
    return curve25519_all_zero(out);
}

#endif
