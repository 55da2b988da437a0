// SPDX-License-Identifier: 0BSD
// M[4058]: the functions of the portable back end that are built from its kernels.

#include "m4058_internal.h"

enum { LIMBS = 8 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
M4058_NOINLINE void m4058_portable_invert_fermat(uint64_t r[8], const uint64_t a[8])
{
    uint64_t t[4][8];
    m4058_portable_sqr(t[0], a); /* t1 = a^2 */
    m4058_portable_mul(t[0], t[0], a); /* ones2 = t1*a */
    m4058_portable_sqr(t[1], t[0]); /* t2 = ones2^2 */
    m4058_portable_mul(t[1], t[1], a); /* ones3 = t2*a */
    m4058_portable_nsqr(t[2], t[1], 3u); /* t3 = ones3^(2^3) */
    m4058_portable_mul(t[1], t[2], t[1]); /* ones6 = t3*ones3 */
    m4058_portable_sqr(t[2], t[1]); /* t4 = ones6^2 */
    m4058_portable_mul(t[2], t[2], a); /* ones7 = t4*a */
    m4058_portable_nsqr(t[3], t[2], 7u); /* t5 = ones7^(2^7) */
    m4058_portable_mul(t[3], t[3], t[2]); /* ones14 = t5*ones7 */
    m4058_portable_nsqr(t[3], t[3], 7u); /* t6 = ones14^(2^7) */
    m4058_portable_mul(t[3], t[3], t[2]); /* ones21 = t6*ones7 */
    m4058_portable_nsqr(t[3], t[3], 6u); /* t7 = ones21^(2^6) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones27 = t7*ones6 */
    m4058_portable_nsqr(t[3], t[1], 27u); /* t8 = ones27^(2^27) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones54 = t8*ones27 */
    m4058_portable_nsqr(t[3], t[1], 54u); /* t9 = ones54^(2^54) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones108 = t9*ones54 */
    m4058_portable_nsqr(t[3], t[1], 108u); /* t10 = ones108^(2^108) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones216 = t10*ones108 */
    m4058_portable_nsqr(t[3], t[1], 216u); /* t11 = ones216^(2^216) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones432 = t11*ones216 */
    m4058_portable_nsqr(t[1], t[1], 7u); /* t12 = ones432^(2^7) */
    m4058_portable_mul(t[2], t[1], t[2]); /* ones439 = t12*ones7 */
    m4058_portable_nsqr(t[2], t[2], 3u); /* t13 = ones439^(2^3) */
    m4058_portable_mul(t[0], t[2], t[0]); /* t14 = t13*ones2 */
    m4058_portable_nsqr(t[0], t[0], 2u); /* t15 = t14^(2^2) */
    m4058_portable_mul(r, t[0], a); /* t16 = t15*a */
}

/* doubles the point (x : z) */
M4058_HIDDEN void m4058_portable_ladder_double(uint64_t x[8], uint64_t z[8]);
M4058_NOINLINE void m4058_portable_ladder_double(uint64_t x[8], uint64_t z[8])
{
    uint64_t t[4][8];
    m4058_portable_add(t[0], x, z); /* s = x + z */
    m4058_portable_sub(t[1], x, z); /* t = x - z */
    m4058_portable_sqr(t[0], t[0]); /* ss = s^2 */
    m4058_portable_sqr(t[1], t[1]); /* tt = t^2 */
    m4058_portable_sub(t[2], t[0], t[1]); /* e = ss - tt */
    m4058_portable_mul_small(t[3], t[2], 1014u); /* t1 = 1014*e */
    m4058_portable_add(t[3], t[0], t[3]); /* f = ss + t1 */
    m4058_portable_mul(x, t[0], t[1]); /* x4 = ss*tt */
    m4058_portable_mul(z, t[2], t[3]); /* z4 = e*f */
}

/* r = a^((q - 1)/2), where p - 1 = 2^1*q */
M4058_HIDDEN void m4058_portable_sqrt_power(uint64_t r[8], const uint64_t a[8]);
M4058_NOINLINE void m4058_portable_sqrt_power(uint64_t r[8], const uint64_t a[8])
{
    uint64_t t[4][8];
    m4058_portable_sqr(t[0], a); /* t1 = a^2 */
    m4058_portable_mul(t[0], t[0], a); /* ones2 = t1*a */
    m4058_portable_sqr(t[1], t[0]); /* t2 = ones2^2 */
    m4058_portable_mul(t[1], t[1], a); /* ones3 = t2*a */
    m4058_portable_nsqr(t[2], t[1], 3u); /* t3 = ones3^(2^3) */
    m4058_portable_mul(t[1], t[2], t[1]); /* ones6 = t3*ones3 */
    m4058_portable_sqr(t[2], t[1]); /* t4 = ones6^2 */
    m4058_portable_mul(t[2], t[2], a); /* ones7 = t4*a */
    m4058_portable_nsqr(t[3], t[2], 7u); /* t5 = ones7^(2^7) */
    m4058_portable_mul(t[3], t[3], t[2]); /* ones14 = t5*ones7 */
    m4058_portable_nsqr(t[3], t[3], 7u); /* t6 = ones14^(2^7) */
    m4058_portable_mul(t[3], t[3], t[2]); /* ones21 = t6*ones7 */
    m4058_portable_nsqr(t[3], t[3], 6u); /* t7 = ones21^(2^6) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones27 = t7*ones6 */
    m4058_portable_nsqr(t[3], t[1], 27u); /* t8 = ones27^(2^27) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones54 = t8*ones27 */
    m4058_portable_nsqr(t[3], t[1], 54u); /* t9 = ones54^(2^54) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones108 = t9*ones54 */
    m4058_portable_nsqr(t[3], t[1], 108u); /* t10 = ones108^(2^108) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones216 = t10*ones108 */
    m4058_portable_nsqr(t[3], t[1], 216u); /* t11 = ones216^(2^216) */
    m4058_portable_mul(t[1], t[3], t[1]); /* ones432 = t11*ones216 */
    m4058_portable_nsqr(t[1], t[1], 7u); /* t12 = ones432^(2^7) */
    m4058_portable_mul(t[2], t[1], t[2]); /* ones439 = t12*ones7 */
    m4058_portable_nsqr(t[2], t[2], 3u); /* t13 = ones439^(2^3) */
    m4058_portable_mul(r, t[2], t[0]); /* t14 = t13*ones2 */
}

/* p = p + (x, y), negated if negate is 1, where entry = (x, y, d*x*y); an Edwards point is (X,
 * Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
M4058_HIDDEN void m4058_portable_extended_add_mixed(uint64_t p[32], const uint64_t entry[24], uint64_t negate);
M4058_NOINLINE void m4058_portable_extended_add_mixed(uint64_t p[32], const uint64_t entry[24], uint64_t negate)
{
    uint64_t t[5][8];
    m4058_portable_add(t[0], p + 8, p); /* t2 = y1 + x1 */
    m4058_portable_mul(t[0], t[0], entry + 8); /* b = t2*e1 */
    m4058_portable_sub(t[1], entry + 8, entry); /* t4 = e1 - e0 */
    m4058_portable_mul(t[1], p + 8, t[1]); /* c = y1*t4 */
    m4058_portable_add(t[2], entry + 8, entry); /* t5 = e1 + e0 */
    m4058_portable_mul(t[2], p, t[2]); /* j = x1*t5 */
    m4058_portable_sub(t[2], t[0], t[2]); /* h = b - j */
    m4058_portable_mul(t[3], p + 24, entry + 16); /* dtt = t1*dxy */
    m4058_portable_sub(t[4], t[0], t[1]); /* t6 = b - c */
    m4058_portable_sub(t[0], t[1], t[0]); /* t7 = c - b */
    m4058_portable_cswap(t[4], t[0], negate); /* e = negate ? t7 : t6 */
    m4058_portable_sub(t[0], p + 16, t[3]); /* f = z1 - dtt */
    m4058_portable_add(t[3], p + 16, t[3]); /* g = z1 + dtt */
    m4058_portable_mul(p, t[4], t[0]); /* x3 = e*f */
    m4058_portable_mul(p + 8, t[3], t[2]); /* y3 = g*h */
    m4058_portable_mul(p + 16, t[0], t[3]); /* z3 = f*g */
    m4058_portable_mul(p + 24, t[4], t[2]); /* t3 = e*h */
}

/* p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
M4058_HIDDEN void m4058_portable_extended_double(uint64_t p[32]);
M4058_NOINLINE void m4058_portable_extended_double(uint64_t p[32])
{
    uint64_t t[5][8];
    m4058_portable_sqr(t[0], p); /* xx = x1^2 */
    m4058_portable_sqr(t[1], p + 8); /* yy = y1^2 */
    m4058_portable_sqr(t[2], p + 16); /* zz = z1^2 */
    m4058_portable_add(t[3], p, p + 8); /* t1 = x1 + y1 */
    m4058_portable_sqr(t[3], t[3]); /* ss = t1^2 */
    m4058_portable_add(t[4], t[0], t[1]); /* g = xx + yy */
    m4058_portable_sub(t[3], t[3], t[4]); /* e = ss - g */
    m4058_portable_add(t[2], t[2], t[2]); /* t2 = zz + zz */
    m4058_portable_sub(t[2], t[4], t[2]); /* f = g - t2 */
    m4058_portable_sub(t[1], t[0], t[1]); /* h = xx - yy */
    m4058_portable_mul(p, t[3], t[2]); /* x3 = e*f */
    m4058_portable_mul(p + 8, t[4], t[1]); /* y3 = g*h */
    m4058_portable_mul(p + 16, t[2], t[4]); /* z3 = f*g */
    m4058_portable_mul(p + 24, t[3], t[1]); /* t3 = e*h */
}

void m4058_portable_invert(uint64_t r[8], const uint64_t a[8])
{
    uint8_t string[M4058_BYTES];
    m4058_portable_to_bytes(string, a);
    m4058_divsteps_invert(string, string);
    m4058_portable_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[M4058_BYTES];
    m4058_portable_sub(gap, a, b);
    m4058_portable_to_bytes(string, gap);
    return (uint64_t)m4058_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[M4058_BYTES];
    m4058_portable_mul(t, u, v);
    m4058_portable_sqrt_power(w, t);
    m4058_portable_mul(x, u, w);

    m4058_portable_sqr(t, x);
    m4058_portable_mul(t, t, v);
    uint64_t found = equal(t, u);
    m4058_portable_to_bytes(string, x);
    m4058_portable_neg(w, x);
    m4058_portable_cswap(x, w, (string[0] ^ odd) & 1);
    m4058_portable_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int m4058_portable_sqrt(uint64_t r[8], const uint64_t a[8])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

M4058_HIDDEN void m4058_portable_from_words(uint64_t r[8], const uint64_t a[7]);

/* p = scalar times the base point, from the table, as an Edwards point (X, Y, Z, T). */
static void walk(uint64_t *p, const uint8_t *scalar)
{
    uint8_t digits[M4058_ADDITIONS];
    uint64_t words[M4058_ENTRY_WORDS], entry[3 * LIMBS];

    m4058_digits(digits, scalar);
    for (size_t i = 0; i < 4 * LIMBS; i++)
        p[i] = i == LIMBS || i == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < M4058_ADDITIONS; i++) {
        const struct m4058_step *step = &m4058_steps[i];
        if (step->doubles)
            m4058_portable_extended_double(p);
        m4058_look_up(words, step->first, step->count, digits[i]);
        for (size_t j = 0; j < 3; j++)
            m4058_portable_from_words(entry + j * LIMBS, words + j * 7);
        m4058_portable_extended_add_mixed(p, entry, digits[i] >> 7);
    }
}

M4058_HIDDEN void m4058_portable_ladder_once(uint64_t state[32], const uint64_t x1[8], uint64_t swap);

void m4058_portable_ladder_step(uint64_t state[32], const uint64_t x1[8], const uint8_t *swaps, size_t n)
{
    while (n--)
        m4058_portable_ladder_once(state, x1, swaps[n]);
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 9600 };
#else
enum { STACK_BYTES = 82880 };
#endif

/* out = x/z, or zero for the neutral element. Destroys x and z. */
static void encode(uint8_t *out, uint64_t *x, uint64_t *z)
{
    m4058_portable_invert(z, z);
    m4058_portable_mul(x, x, z);
    m4058_portable_to_bytes(out, x);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static M4058_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    enum { STEPS = M4058_BITS - 1 - M4058_ZERO_BITS };
    uint8_t swaps[8 * M4058_CLAMPED_BYTES];
    uint64_t x1[LIMBS] = {3}, state[4 * LIMBS];
    uint64_t *x2 = state, *z2 = x2 + LIMBS, *x3 = z2 + LIMBS, *z3 = x3 + LIMBS;

    m4058_swaps(swaps, scalar);
    if (u)
        m4058_portable_from_bytes(x1, u);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < LIMBS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i == 0;
    }
    m4058_portable_ladder_double(x2, z2);
    m4058_portable_ladder_step(state, x1, swaps + M4058_ZERO_BITS, STEPS);

    /* The low bits are zero, so they need only doublings. */
    m4058_portable_cswap(x2, x3, swaps[M4058_ZERO_BITS - 1]);
    m4058_portable_cswap(z2, z3, swaps[M4058_ZERO_BITS - 1]);
    for (int i = 0; i < M4058_ZERO_BITS; i++)
        m4058_portable_ladder_double(x2, z2);
    encode(out, x2, z2);
}

int m4058_portable_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    m4058_wipe_stack(STACK_BYTES);
    return m4058_all_zero(out);
}

/* On the Edwards partner, where u = (y + 1)/(y - 1). The neutral element gives 2/0, which is 0. */
static M4058_NOINLINE void fixed_base(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[4 * LIMBS], *top = p, *y = p + LIMBS, *z = p + 2 * LIMBS;
    walk(p, scalar);
    m4058_portable_add(top, z, y);
    m4058_portable_sub(z, y, z);
    encode(out, top, z);
}

int m4058_portable_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    fixed_base(out, scalar);
    m4058_wipe_stack(STACK_BYTES);
    return m4058_all_zero(out);
}
