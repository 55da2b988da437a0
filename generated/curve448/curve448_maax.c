// SPDX-License-Identifier: 0BSD
// Curve448: the functions of the maax back end that are built from its kernels.

#include "curve448_internal.h"

#if CURVE448_X86_64

enum { LIMBS = 7 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
CURVE448_NOINLINE void curve448_maax_invert_fermat(uint64_t r[7], const uint64_t a[7])
{
    uint64_t t[3][7];
    curve448_maax_sqr(t[0], a); /* t1 = a^2 */
    curve448_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    curve448_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    curve448_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    curve448_maax_nsqr(t[1], t[1], 2u); /* t3 = ones4^(2^2) */
    curve448_maax_mul(t[1], t[1], t[0]); /* ones6 = t3*ones2 */
    curve448_maax_nsqr(t[2], t[1], 6u); /* t4 = ones6^(2^6) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones12 = t4*ones6 */
    curve448_maax_nsqr(t[2], t[1], 2u); /* t5 = ones12^(2^2) */
    curve448_maax_mul(t[0], t[2], t[0]); /* ones14 = t5*ones2 */
    curve448_maax_nsqr(t[2], t[0], 12u); /* t6 = ones14^(2^12) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones26 = t6*ones12 */
    curve448_maax_nsqr(t[2], t[1], 26u); /* t7 = ones26^(2^26) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones52 = t7*ones26 */
    curve448_maax_nsqr(t[2], t[1], 52u); /* t8 = ones52^(2^52) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones104 = t8*ones52 */
    curve448_maax_nsqr(t[2], t[1], 104u); /* t9 = ones104^(2^104) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones208 = t9*ones104 */
    curve448_maax_nsqr(t[1], t[1], 14u); /* t10 = ones208^(2^14) */
    curve448_maax_mul(t[0], t[1], t[0]); /* ones222 = t10*ones14 */
    curve448_maax_sqr(t[1], t[0]); /* t11 = ones222^2 */
    curve448_maax_mul(t[1], t[1], a); /* t12 = t11*a */
    curve448_maax_nsqr(t[1], t[1], 223u); /* t13 = t12^(2^223) */
    curve448_maax_mul(t[0], t[1], t[0]); /* t14 = t13*ones222 */
    curve448_maax_nsqr(t[0], t[0], 2u); /* t15 = t14^(2^2) */
    curve448_maax_mul(r, t[0], a); /* t16 = t15*a */
}

/* doubles the point (x : z) */
CURVE448_HIDDEN void curve448_maax_ladder_double(uint64_t x[7], uint64_t z[7]);
CURVE448_NOINLINE void curve448_maax_ladder_double(uint64_t x[7], uint64_t z[7])
{
    uint64_t t[4][7];
    curve448_maax_add(t[0], x, z); /* s = x + z */
    curve448_maax_sub(t[1], x, z); /* t = x - z */
    curve448_maax_sqr(t[0], t[0]); /* ss = s^2 */
    curve448_maax_sqr(t[1], t[1]); /* tt = t^2 */
    curve448_maax_sub(t[2], t[0], t[1]); /* e = ss - tt */
    curve448_maax_mul_small(t[3], t[2], 39081u); /* t1 = 39081*e */
    curve448_maax_add(t[3], t[0], t[3]); /* f = ss + t1 */
    curve448_maax_mul(x, t[0], t[1]); /* x4 = ss*tt */
    curve448_maax_mul(z, t[2], t[3]); /* z4 = e*f */
}

/* r = a^((q - 1)/2), where p - 1 = 2^1*q */
CURVE448_HIDDEN void curve448_maax_sqrt_power(uint64_t r[7], const uint64_t a[7]);
CURVE448_NOINLINE void curve448_maax_sqrt_power(uint64_t r[7], const uint64_t a[7])
{
    uint64_t t[3][7];
    curve448_maax_sqr(t[0], a); /* t1 = a^2 */
    curve448_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    curve448_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    curve448_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    curve448_maax_nsqr(t[1], t[1], 2u); /* t3 = ones4^(2^2) */
    curve448_maax_mul(t[1], t[1], t[0]); /* ones6 = t3*ones2 */
    curve448_maax_nsqr(t[2], t[1], 6u); /* t4 = ones6^(2^6) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones12 = t4*ones6 */
    curve448_maax_nsqr(t[2], t[1], 2u); /* t5 = ones12^(2^2) */
    curve448_maax_mul(t[0], t[2], t[0]); /* ones14 = t5*ones2 */
    curve448_maax_nsqr(t[2], t[0], 12u); /* t6 = ones14^(2^12) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones26 = t6*ones12 */
    curve448_maax_nsqr(t[2], t[1], 26u); /* t7 = ones26^(2^26) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones52 = t7*ones26 */
    curve448_maax_nsqr(t[2], t[1], 52u); /* t8 = ones52^(2^52) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones104 = t8*ones52 */
    curve448_maax_nsqr(t[2], t[1], 104u); /* t9 = ones104^(2^104) */
    curve448_maax_mul(t[1], t[2], t[1]); /* ones208 = t9*ones104 */
    curve448_maax_nsqr(t[1], t[1], 14u); /* t10 = ones208^(2^14) */
    curve448_maax_mul(t[0], t[1], t[0]); /* ones222 = t10*ones14 */
    curve448_maax_sqr(t[1], t[0]); /* t11 = ones222^2 */
    curve448_maax_mul(t[1], t[1], a); /* t12 = t11*a */
    curve448_maax_nsqr(t[1], t[1], 223u); /* t13 = t12^(2^223) */
    curve448_maax_mul(r, t[1], t[0]); /* t14 = t13*ones222 */
}

/* p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
CURVE448_HIDDEN void curve448_maax_extended_double(uint64_t p[28]);
CURVE448_NOINLINE void curve448_maax_extended_double(uint64_t p[28])
{
    uint64_t t[5][7];
    curve448_maax_sqr(t[0], p); /* xx = x1^2 */
    curve448_maax_sqr(t[1], p + 7); /* yy = y1^2 */
    curve448_maax_sqr(t[2], p + 14); /* zz = z1^2 */
    curve448_maax_add(t[3], p, p + 7); /* t1 = x1 + y1 */
    curve448_maax_sqr(t[3], t[3]); /* ss = t1^2 */
    curve448_maax_add(t[4], t[0], t[1]); /* g = xx + yy */
    curve448_maax_sub(t[3], t[3], t[4]); /* e = ss - g */
    curve448_maax_add(t[2], t[2], t[2]); /* t2 = zz + zz */
    curve448_maax_sub(t[2], t[4], t[2]); /* f = g - t2 */
    curve448_maax_sub(t[1], t[0], t[1]); /* h = xx - yy */
    curve448_maax_mul(p, t[3], t[2]); /* x3 = e*f */
    curve448_maax_mul(p + 7, t[4], t[1]); /* y3 = g*h */
    curve448_maax_mul(p + 14, t[2], t[4]); /* z3 = f*g */
    curve448_maax_mul(p + 21, t[3], t[1]); /* t3 = e*h */
}

void curve448_maax_invert(uint64_t r[7], const uint64_t a[7])
{
    uint8_t string[CURVE448_BYTES];
    curve448_maax_to_bytes(string, a);
    curve448_divsteps_invert(string, string);
    curve448_maax_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[CURVE448_BYTES];
    curve448_maax_sub(gap, a, b);
    curve448_maax_to_bytes(string, gap);
    return (uint64_t)curve448_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[CURVE448_BYTES];
    curve448_maax_mul(t, u, v);
    curve448_maax_sqrt_power(w, t);
    curve448_maax_mul(x, u, w);

    curve448_maax_sqr(t, x);
    curve448_maax_mul(t, t, v);
    uint64_t found = equal(t, u);
    curve448_maax_to_bytes(string, x);
    curve448_maax_neg(w, x);
    curve448_maax_cswap(x, w, (string[0] ^ odd) & 1);
    curve448_maax_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int curve448_maax_sqrt(uint64_t r[7], const uint64_t a[7])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

CURVE448_HIDDEN void curve448_maax_extended_add_mixed(uint64_t p[28], const uint64_t entry[21], uint64_t negate);

/* p = scalar times the base point, from the table, as an Edwards point (X, Y, Z, T). */
static void walk(uint64_t *p, const uint8_t *scalar)
{
    uint8_t digits[CURVE448_ADDITIONS];
    uint64_t words[CURVE448_ENTRY_WORDS];

    curve448_digits(digits, scalar);
    for (size_t i = 0; i < 4 * LIMBS; i++)
        p[i] = i == LIMBS || i == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < CURVE448_ADDITIONS; i++) {
        const struct curve448_step *step = &curve448_steps[i];
        if (step->doubles)
            curve448_maax_extended_double(p);
        curve448_look_up_fastest(words, step->first, step->count, digits[i]);
        curve448_maax_extended_add_mixed(p, words, digits[i] >> 7);
    }
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 6592 };
#else
enum { STACK_BYTES = 9088 };
#endif

/* out = x/z, or zero for the neutral element. Destroys x and z. */
static void encode(uint8_t *out, uint64_t *x, uint64_t *z)
{
    curve448_maax_invert(z, z);
    curve448_maax_mul(x, x, z);
    curve448_maax_to_bytes(out, x);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static CURVE448_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    enum { STEPS = CURVE448_BITS - 1 - CURVE448_ZERO_BITS };
    uint8_t swaps[8 * CURVE448_CLAMPED_BYTES];
    uint64_t x1[LIMBS] = {5}, state[4 * LIMBS];
    uint64_t *x2 = state, *z2 = x2 + LIMBS, *x3 = z2 + LIMBS, *z3 = x3 + LIMBS;

    curve448_swaps(swaps, scalar);
    if (u)
        curve448_maax_from_bytes(x1, u);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < LIMBS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i == 0;
    }
    curve448_maax_ladder_double(x2, z2);
    curve448_maax_ladder_step(state, x1, swaps + CURVE448_ZERO_BITS, STEPS);

    /* The low bits are zero, so they need only doublings. */
    curve448_maax_cswap(x2, x3, swaps[CURVE448_ZERO_BITS - 1]);
    curve448_maax_cswap(z2, z3, swaps[CURVE448_ZERO_BITS - 1]);
    for (int i = 0; i < CURVE448_ZERO_BITS; i++)
        curve448_maax_ladder_double(x2, z2);
    encode(out, x2, z2);
}

int curve448_maax_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    curve448_wipe_stack(STACK_BYTES);
    return curve448_all_zero(out);
}

/* On the Edwards partner, where u = (y + 1)/(y - 1). The neutral element gives 2/0, which is 0. */
static CURVE448_NOINLINE void fixed_base(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[4 * LIMBS], *top = p, *y = p + LIMBS, *z = p + 2 * LIMBS;
    walk(p, scalar);
    curve448_maax_add(top, z, y);
    curve448_maax_sub(z, y, z);
    encode(out, top, z);
}

int curve448_maax_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    fixed_base(out, scalar);
    curve448_wipe_stack(STACK_BYTES);
    return curve448_all_zero(out);
}

#endif
