// SPDX-License-Identifier: 0BSD
// M[996558]: the functions of the maax back end that are built from its kernels.

#include "m996558_internal.h"

#if M996558_X86_64

enum { LIMBS = 8 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
M996558_NOINLINE void m996558_maax_invert_fermat(uint64_t r[8], const uint64_t a[8])
{
    uint64_t t[3][8];
    m996558_maax_sqr(t[0], a); /* t1 = a^2 */
    m996558_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    m996558_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    m996558_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    m996558_maax_nsqr(t[2], t[1], 4u); /* t3 = ones4^(2^4) */
    m996558_maax_mul(t[1], t[2], t[1]); /* ones8 = t3*ones4 */
    m996558_maax_nsqr(t[1], t[1], 2u); /* t4 = ones8^(2^2) */
    m996558_maax_mul(t[0], t[1], t[0]); /* ones10 = t4*ones2 */
    m996558_maax_nsqr(t[1], t[0], 10u); /* t5 = ones10^(2^10) */
    m996558_maax_mul(t[1], t[1], t[0]); /* ones20 = t5*ones10 */
    m996558_maax_nsqr(t[2], t[1], 10u); /* t6 = ones20^(2^10) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones30 = t6*ones10 */
    m996558_maax_nsqr(t[2], t[0], 30u); /* t7 = ones30^(2^30) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones60 = t7*ones30 */
    m996558_maax_nsqr(t[2], t[0], 60u); /* t8 = ones60^(2^60) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones120 = t8*ones60 */
    m996558_maax_nsqr(t[2], t[0], 120u); /* t9 = ones120^(2^120) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones240 = t9*ones120 */
    m996558_maax_nsqr(t[2], t[0], 240u); /* t10 = ones240^(2^240) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones480 = t10*ones240 */
    m996558_maax_nsqr(t[0], t[0], 20u); /* t11 = ones480^(2^20) */
    m996558_maax_mul(t[1], t[0], t[1]); /* ones500 = t11*ones20 */
    m996558_maax_nsqr(t[1], t[1], 2u); /* t12 = ones500^(2^2) */
    m996558_maax_mul(t[1], t[1], a); /* t13 = t12*a */
    m996558_maax_nsqr(t[1], t[1], 4u); /* t14 = t13^(2^4) */
    m996558_maax_mul(r, t[1], a); /* t15 = t14*a */
}

/* doubles the point (x : z) */
M996558_HIDDEN void m996558_maax_ladder_double(uint64_t x[8], uint64_t z[8]);
M996558_NOINLINE void m996558_maax_ladder_double(uint64_t x[8], uint64_t z[8])
{
    uint64_t t[4][8];
    m996558_maax_add(t[0], x, z); /* s = x + z */
    m996558_maax_sub(t[1], x, z); /* t = x - z */
    m996558_maax_sqr(t[0], t[0]); /* ss = s^2 */
    m996558_maax_sqr(t[1], t[1]); /* tt = t^2 */
    m996558_maax_sub(t[2], t[0], t[1]); /* e = ss - tt */
    m996558_maax_mul_small(t[3], t[2], 249139u); /* t1 = 249139*e */
    m996558_maax_add(t[3], t[0], t[3]); /* f = ss + t1 */
    m996558_maax_mul(x, t[0], t[1]); /* x4 = ss*tt */
    m996558_maax_mul(z, t[2], t[3]); /* z4 = e*f */
}

/* r = a^((q - 1)/2), where p - 1 = 2^1*q */
M996558_HIDDEN void m996558_maax_sqrt_power(uint64_t r[8], const uint64_t a[8]);
M996558_NOINLINE void m996558_maax_sqrt_power(uint64_t r[8], const uint64_t a[8])
{
    uint64_t t[3][8];
    m996558_maax_sqr(t[0], a); /* t1 = a^2 */
    m996558_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    m996558_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    m996558_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    m996558_maax_nsqr(t[2], t[1], 4u); /* t3 = ones4^(2^4) */
    m996558_maax_mul(t[1], t[2], t[1]); /* ones8 = t3*ones4 */
    m996558_maax_nsqr(t[1], t[1], 2u); /* t4 = ones8^(2^2) */
    m996558_maax_mul(t[0], t[1], t[0]); /* ones10 = t4*ones2 */
    m996558_maax_nsqr(t[1], t[0], 10u); /* t5 = ones10^(2^10) */
    m996558_maax_mul(t[1], t[1], t[0]); /* ones20 = t5*ones10 */
    m996558_maax_nsqr(t[2], t[1], 10u); /* t6 = ones20^(2^10) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones30 = t6*ones10 */
    m996558_maax_nsqr(t[2], t[0], 30u); /* t7 = ones30^(2^30) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones60 = t7*ones30 */
    m996558_maax_nsqr(t[2], t[0], 60u); /* t8 = ones60^(2^60) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones120 = t8*ones60 */
    m996558_maax_nsqr(t[2], t[0], 120u); /* t9 = ones120^(2^120) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones240 = t9*ones120 */
    m996558_maax_nsqr(t[2], t[0], 240u); /* t10 = ones240^(2^240) */
    m996558_maax_mul(t[0], t[2], t[0]); /* ones480 = t10*ones240 */
    m996558_maax_nsqr(t[0], t[0], 20u); /* t11 = ones480^(2^20) */
    m996558_maax_mul(t[1], t[0], t[1]); /* ones500 = t11*ones20 */
    m996558_maax_nsqr(t[1], t[1], 2u); /* t12 = ones500^(2^2) */
    m996558_maax_mul(t[1], t[1], a); /* t13 = t12*a */
    m996558_maax_nsqr(r, t[1], 2u); /* t14 = t13^(2^2) */
}

/* p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
M996558_HIDDEN void m996558_maax_extended_double(uint64_t p[32]);
M996558_NOINLINE void m996558_maax_extended_double(uint64_t p[32])
{
    uint64_t t[5][8];
    m996558_maax_sqr(t[0], p); /* xx = x1^2 */
    m996558_maax_sqr(t[1], p + 8); /* yy = y1^2 */
    m996558_maax_sqr(t[2], p + 16); /* zz = z1^2 */
    m996558_maax_add(t[3], p, p + 8); /* t1 = x1 + y1 */
    m996558_maax_sqr(t[3], t[3]); /* ss = t1^2 */
    m996558_maax_add(t[4], t[0], t[1]); /* g = xx + yy */
    m996558_maax_sub(t[3], t[3], t[4]); /* e = ss - g */
    m996558_maax_add(t[2], t[2], t[2]); /* t2 = zz + zz */
    m996558_maax_sub(t[2], t[4], t[2]); /* f = g - t2 */
    m996558_maax_sub(t[1], t[0], t[1]); /* h = xx - yy */
    m996558_maax_mul(p, t[3], t[2]); /* x3 = e*f */
    m996558_maax_mul(p + 8, t[4], t[1]); /* y3 = g*h */
    m996558_maax_mul(p + 16, t[2], t[4]); /* z3 = f*g */
    m996558_maax_mul(p + 24, t[3], t[1]); /* t3 = e*h */
}

void m996558_maax_invert(uint64_t r[8], const uint64_t a[8])
{
    uint8_t string[M996558_BYTES];
    m996558_maax_to_bytes(string, a);
    m996558_divsteps_invert(string, string);
    m996558_maax_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[M996558_BYTES];
    m996558_maax_sub(gap, a, b);
    m996558_maax_to_bytes(string, gap);
    return (uint64_t)m996558_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[M996558_BYTES];
    m996558_maax_mul(t, u, v);
    m996558_maax_sqrt_power(w, t);
    m996558_maax_mul(x, u, w);

    m996558_maax_sqr(t, x);
    m996558_maax_mul(t, t, v);
    uint64_t found = equal(t, u);
    m996558_maax_to_bytes(string, x);
    m996558_maax_neg(w, x);
    m996558_maax_cswap(x, w, (string[0] ^ odd) & 1);
    m996558_maax_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int m996558_maax_sqrt(uint64_t r[8], const uint64_t a[8])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

M996558_HIDDEN void m996558_maax_extended_add_mixed(uint64_t p[32], const uint64_t entry[24], uint64_t negate);

/* p = scalar times the base point, from the table, as an Edwards point (X, Y, Z, T). */
static void walk(uint64_t *p, const uint8_t *scalar)
{
    uint8_t digits[M996558_ADDITIONS];
    uint64_t words[M996558_ENTRY_WORDS];

    m996558_digits(digits, scalar);
    for (size_t i = 0; i < 4 * LIMBS; i++)
        p[i] = i == LIMBS || i == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < M996558_ADDITIONS; i++) {
        const struct m996558_step *step = &m996558_steps[i];
        if (step->doubles)
            m996558_maax_extended_double(p);
        m996558_look_up_fastest(words, step->first, step->count, digits[i]);
        m996558_maax_extended_add_mixed(p, words, digits[i] >> 7);
    }
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 7232 };
#else
enum { STACK_BYTES = 9984 };
#endif

/* out = x/z, or zero for the neutral element. Destroys x and z. */
static void encode(uint8_t *out, uint64_t *x, uint64_t *z)
{
    m996558_maax_invert(z, z);
    m996558_maax_mul(x, x, z);
    m996558_maax_to_bytes(out, x);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static M996558_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    enum { STEPS = M996558_BITS - 1 - M996558_ZERO_BITS };
    uint8_t swaps[8 * M996558_CLAMPED_BYTES];
    uint64_t x1[LIMBS] = {4}, state[4 * LIMBS];
    uint64_t *x2 = state, *z2 = x2 + LIMBS, *x3 = z2 + LIMBS, *z3 = x3 + LIMBS;

    m996558_swaps(swaps, scalar);
    if (u)
        m996558_maax_from_bytes(x1, u);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < LIMBS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i == 0;
    }
    m996558_maax_ladder_double(x2, z2);
    m996558_maax_ladder_step(state, x1, swaps + M996558_ZERO_BITS, STEPS);

    /* The low bits are zero, so they need only doublings. */
    m996558_maax_cswap(x2, x3, swaps[M996558_ZERO_BITS - 1]);
    m996558_maax_cswap(z2, z3, swaps[M996558_ZERO_BITS - 1]);
    for (int i = 0; i < M996558_ZERO_BITS; i++)
        m996558_maax_ladder_double(x2, z2);
    encode(out, x2, z2);
}

int m996558_maax_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    m996558_wipe_stack(STACK_BYTES);
    return m996558_all_zero(out);
}

/* On the Edwards partner, where u = (y + 1)/(y - 1). The neutral element gives 2/0, which is 0. */
static M996558_NOINLINE void fixed_base(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[4 * LIMBS], *top = p, *y = p + LIMBS, *z = p + 2 * LIMBS;
    walk(p, scalar);
    m996558_maax_add(top, z, y);
    m996558_maax_sub(z, y, z);
    encode(out, top, z);
}

int m996558_maax_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    fixed_base(out, scalar);
    m996558_wipe_stack(STACK_BYTES);
    return m996558_all_zero(out);
}

#endif
