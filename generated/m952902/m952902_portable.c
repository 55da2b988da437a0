// SPDX-License-Identifier: 0BSD
// M[952902]: the functions of the portable back end that are built from its kernels.

#include "m952902_internal.h"

enum { LIMBS = 9 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
M952902_NOINLINE void m952902_portable_invert_fermat(uint64_t r[9], const uint64_t a[9])
{
    uint64_t t[5][9];
    m952902_portable_sqr(t[0], a); /* t1 = a^2 */
    m952902_portable_mul(t[0], t[0], a); /* ones2 = t1*a */
    m952902_portable_sqr(t[1], t[0]); /* t2 = ones2^2 */
    m952902_portable_mul(t[1], t[1], a); /* ones3 = t2*a */
    m952902_portable_nsqr(t[2], t[1], 3u); /* t3 = ones3^(2^3) */
    m952902_portable_mul(t[2], t[2], t[1]); /* ones6 = t3*ones3 */
    m952902_portable_sqr(t[2], t[2]); /* t4 = ones6^2 */
    m952902_portable_mul(t[2], t[2], a); /* ones7 = t4*a */
    m952902_portable_nsqr(t[3], t[2], 7u); /* t5 = ones7^(2^7) */
    m952902_portable_mul(t[3], t[3], t[2]); /* ones14 = t5*ones7 */
    m952902_portable_nsqr(t[4], t[3], 14u); /* t6 = ones14^(2^14) */
    m952902_portable_mul(t[3], t[4], t[3]); /* ones28 = t6*ones14 */
    m952902_portable_nsqr(t[3], t[3], 3u); /* t7 = ones28^(2^3) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones31 = t7*ones3 */
    m952902_portable_nsqr(t[3], t[1], 31u); /* t8 = ones31^(2^31) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones62 = t8*ones31 */
    m952902_portable_nsqr(t[3], t[1], 62u); /* t9 = ones62^(2^62) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones124 = t9*ones62 */
    m952902_portable_nsqr(t[3], t[1], 124u); /* t10 = ones124^(2^124) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones248 = t10*ones124 */
    m952902_portable_nsqr(t[3], t[1], 248u); /* t11 = ones248^(2^248) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones496 = t11*ones248 */
    m952902_portable_nsqr(t[1], t[1], 7u); /* t12 = ones496^(2^7) */
    m952902_portable_mul(t[2], t[1], t[2]); /* ones503 = t12*ones7 */
    m952902_portable_nsqr(t[2], t[2], 3u); /* t13 = ones503^(2^3) */
    m952902_portable_mul(t[2], t[2], t[0]); /* t14 = t13*ones2 */
    m952902_portable_nsqr(t[2], t[2], 4u); /* t15 = t14^(2^4) */
    m952902_portable_mul(r, t[2], t[0]); /* t16 = t15*ones2 */
}

/* doubles the point (x : z) */
M952902_HIDDEN void m952902_portable_ladder_double(uint64_t x[9], uint64_t z[9]);
M952902_NOINLINE void m952902_portable_ladder_double(uint64_t x[9], uint64_t z[9])
{
    uint64_t t[4][9];
    m952902_portable_add(t[0], x, z); /* s = x + z */
    m952902_portable_sub(t[1], x, z); /* t = x - z */
    m952902_portable_sqr(t[0], t[0]); /* ss = s^2 */
    m952902_portable_sqr(t[1], t[1]); /* tt = t^2 */
    m952902_portable_sub(t[2], t[0], t[1]); /* e = ss - tt */
    m952902_portable_mul_small(t[3], t[2], 238225u); /* t1 = 238225*e */
    m952902_portable_add(t[3], t[0], t[3]); /* f = ss + t1 */
    m952902_portable_mul(x, t[0], t[1]); /* x4 = ss*tt */
    m952902_portable_mul(z, t[2], t[3]); /* z4 = e*f */
}

/* r = a^((q - 1)/2), where p - 1 = 2^2*q */
M952902_HIDDEN void m952902_portable_sqrt_power(uint64_t r[9], const uint64_t a[9]);
M952902_NOINLINE void m952902_portable_sqrt_power(uint64_t r[9], const uint64_t a[9])
{
    uint64_t t[5][9];
    m952902_portable_sqr(t[0], a); /* t1 = a^2 */
    m952902_portable_mul(t[0], t[0], a); /* ones2 = t1*a */
    m952902_portable_sqr(t[1], t[0]); /* t2 = ones2^2 */
    m952902_portable_mul(t[1], t[1], a); /* ones3 = t2*a */
    m952902_portable_nsqr(t[2], t[1], 3u); /* t3 = ones3^(2^3) */
    m952902_portable_mul(t[2], t[2], t[1]); /* ones6 = t3*ones3 */
    m952902_portable_sqr(t[2], t[2]); /* t4 = ones6^2 */
    m952902_portable_mul(t[2], t[2], a); /* ones7 = t4*a */
    m952902_portable_nsqr(t[3], t[2], 7u); /* t5 = ones7^(2^7) */
    m952902_portable_mul(t[3], t[3], t[2]); /* ones14 = t5*ones7 */
    m952902_portable_nsqr(t[4], t[3], 14u); /* t6 = ones14^(2^14) */
    m952902_portable_mul(t[3], t[4], t[3]); /* ones28 = t6*ones14 */
    m952902_portable_nsqr(t[3], t[3], 3u); /* t7 = ones28^(2^3) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones31 = t7*ones3 */
    m952902_portable_nsqr(t[3], t[1], 31u); /* t8 = ones31^(2^31) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones62 = t8*ones31 */
    m952902_portable_nsqr(t[3], t[1], 62u); /* t9 = ones62^(2^62) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones124 = t9*ones62 */
    m952902_portable_nsqr(t[3], t[1], 124u); /* t10 = ones124^(2^124) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones248 = t10*ones124 */
    m952902_portable_nsqr(t[3], t[1], 248u); /* t11 = ones248^(2^248) */
    m952902_portable_mul(t[1], t[3], t[1]); /* ones496 = t11*ones248 */
    m952902_portable_nsqr(t[1], t[1], 7u); /* t12 = ones496^(2^7) */
    m952902_portable_mul(t[2], t[1], t[2]); /* ones503 = t12*ones7 */
    m952902_portable_nsqr(t[2], t[2], 3u); /* t13 = ones503^(2^3) */
    m952902_portable_mul(t[0], t[2], t[0]); /* t14 = t13*ones2 */
    m952902_portable_sqr(r, t[0]); /* t15 = t14^2 */
}

/* p = p + (x, y), negated if negate is 1, where entry = ((y + x)/2, (y - x)/2, d*x*y); an
 * Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
M952902_HIDDEN void m952902_portable_extended_add_mixed(uint64_t p[36], const uint64_t entry[27], uint64_t negate);
M952902_NOINLINE void m952902_portable_extended_add_mixed(uint64_t p[36], const uint64_t entry[27], uint64_t negate)
{
    uint64_t t[5][9];
    m952902_portable_add(t[0], p + 9, p); /* t2 = y1 + x1 */
    m952902_portable_mul(t[0], t[0], entry); /* b = t2*e0 */
    m952902_portable_sub(t[1], p + 9, p); /* t4 = y1 - x1 */
    m952902_portable_mul(t[1], t[1], entry + 9); /* c = t4*e1 */
    m952902_portable_add(t[2], t[0], t[1]); /* h = b + c */
    m952902_portable_mul(t[3], p + 27, entry + 18); /* dtt = t1*dxy */
    m952902_portable_sub(t[4], t[0], t[1]); /* t5 = b - c */
    m952902_portable_sub(t[0], t[1], t[0]); /* t6 = c - b */
    m952902_portable_cswap(t[4], t[0], negate); /* e = negate ? t6 : t5 */
    m952902_portable_sub(t[0], p + 18, t[3]); /* f = z1 - dtt */
    m952902_portable_add(t[3], p + 18, t[3]); /* g = z1 + dtt */
    m952902_portable_mul(p, t[4], t[0]); /* x3 = e*f */
    m952902_portable_mul(p + 9, t[3], t[2]); /* y3 = g*h */
    m952902_portable_mul(p + 18, t[0], t[3]); /* z3 = f*g */
    m952902_portable_mul(p + 27, t[4], t[2]); /* t3 = e*h */
}

/* p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
M952902_HIDDEN void m952902_portable_extended_double(uint64_t p[36]);
M952902_NOINLINE void m952902_portable_extended_double(uint64_t p[36])
{
    uint64_t t[5][9];
    m952902_portable_sqr(t[0], p); /* xx = x1^2 */
    m952902_portable_sqr(t[1], p + 9); /* yy = y1^2 */
    m952902_portable_sqr(t[2], p + 18); /* zz = z1^2 */
    m952902_portable_add(t[3], p, p + 9); /* t1 = x1 + y1 */
    m952902_portable_sqr(t[3], t[3]); /* ss = t1^2 */
    m952902_portable_add(t[4], t[0], t[1]); /* h = xx + yy */
    m952902_portable_sub(t[1], t[0], t[1]); /* g = xx - yy */
    m952902_portable_sub(t[3], t[4], t[3]); /* e = h - ss */
    m952902_portable_add(t[2], t[2], t[2]); /* t2 = zz + zz */
    m952902_portable_add(t[2], t[1], t[2]); /* f = g + t2 */
    m952902_portable_mul(p, t[3], t[2]); /* x3 = e*f */
    m952902_portable_mul(p + 9, t[1], t[4]); /* y3 = g*h */
    m952902_portable_mul(p + 18, t[2], t[1]); /* z3 = f*g */
    m952902_portable_mul(p + 27, t[3], t[4]); /* t3 = e*h */
}

void m952902_portable_invert(uint64_t r[9], const uint64_t a[9])
{
    uint8_t string[M952902_BYTES];
    m952902_portable_to_bytes(string, a);
    m952902_divsteps_invert(string, string);
    m952902_portable_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[M952902_BYTES];
    m952902_portable_sub(gap, a, b);
    m952902_portable_to_bytes(string, gap);
    return (uint64_t)m952902_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[M952902_BYTES];
    m952902_portable_mul(t, u, v);
    m952902_portable_sqrt_power(w, t);
    m952902_portable_mul(x, u, w);

    /* Tonelli and Shanks: x^2*v = u*t throughout, and each round halves the order that t may have.
     * c starts with order 2^2. */
    uint64_t one[LIMBS] = {1}, c[LIMBS] = {0x1d01045de6a2072u, 0x1ec5ff2fad54d2du, 0x69884f1181cf6cu, 0x15577df6a911cb6u, 0x1d8f24fe10d179eu, 0xe8836301c4e8e3u, 0x504d105bbd4251u, 0x3c12e02c046eb7u, 0x11239ef30b310au};
    m952902_portable_sqr(w, w);
    m952902_portable_mul(t, t, w);
    for (size_t i = 1; i--;) {
        m952902_portable_nsqr(w, t, i);
        uint64_t move = 1 ^ equal(w, one);
        m952902_portable_mul(w, x, c);
        m952902_portable_cswap(x, w, move);
        m952902_portable_sqr(c, c);
        m952902_portable_mul(w, t, c);
        m952902_portable_cswap(t, w, move);
    }

    m952902_portable_sqr(t, x);
    m952902_portable_mul(t, t, v);
    uint64_t found = equal(t, u);
    m952902_portable_to_bytes(string, x);
    m952902_portable_neg(w, x);
    m952902_portable_cswap(x, w, (string[0] ^ odd) & 1);
    m952902_portable_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int m952902_portable_sqrt(uint64_t r[9], const uint64_t a[9])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

M952902_HIDDEN void m952902_portable_from_words(uint64_t r[9], const uint64_t a[8]);

/* p = scalar times the base point, from the table, as an Edwards point (X, Y, Z, T). */
static void walk(uint64_t *p, const uint8_t *scalar)
{
    uint8_t digits[M952902_ADDITIONS];
    uint64_t words[M952902_ENTRY_WORDS], entry[3 * LIMBS];

    m952902_digits(digits, scalar);
    for (size_t i = 0; i < 4 * LIMBS; i++)
        p[i] = i == LIMBS || i == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < M952902_ADDITIONS; i++) {
        const struct m952902_step *step = &m952902_steps[i];
        if (step->doubles)
            m952902_portable_extended_double(p);
        m952902_look_up(words, step->first, step->count, digits[i]);
        for (size_t j = 0; j < 3; j++)
            m952902_portable_from_words(entry + j * LIMBS, words + j * 8);
        m952902_portable_extended_add_mixed(p, entry, digits[i] >> 7);
    }
}

M952902_HIDDEN void m952902_portable_ladder_once(uint64_t state[36], const uint64_t x1[9], uint64_t swap);

void m952902_portable_ladder_step(uint64_t state[36], const uint64_t x1[9], const uint8_t *swaps, size_t n)
{
    while (n--)
        m952902_portable_ladder_once(state, x1, swaps[n]);
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 11136 };
#else
enum { STACK_BYTES = 98944 };
#endif

/* out = x/z, or zero for the neutral element. Destroys x and z. */
static void encode(uint8_t *out, uint64_t *x, uint64_t *z)
{
    m952902_portable_invert(z, z);
    m952902_portable_mul(x, x, z);
    m952902_portable_to_bytes(out, x);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static M952902_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    enum { STEPS = M952902_BITS - 1 - M952902_ZERO_BITS };
    uint8_t swaps[8 * M952902_CLAMPED_BYTES];
    uint64_t x1[LIMBS] = {4}, state[4 * LIMBS];
    uint64_t *x2 = state, *z2 = x2 + LIMBS, *x3 = z2 + LIMBS, *z3 = x3 + LIMBS;

    m952902_swaps(swaps, scalar);
    if (u)
        m952902_portable_from_bytes(x1, u);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < LIMBS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i == 0;
    }
    m952902_portable_ladder_double(x2, z2);
    m952902_portable_ladder_step(state, x1, swaps + M952902_ZERO_BITS, STEPS);

    /* The low bits are zero, so they need only doublings. */
    m952902_portable_cswap(x2, x3, swaps[M952902_ZERO_BITS - 1]);
    m952902_portable_cswap(z2, z3, swaps[M952902_ZERO_BITS - 1]);
    for (int i = 0; i < M952902_ZERO_BITS; i++)
        m952902_portable_ladder_double(x2, z2);
    encode(out, x2, z2);
}

int m952902_portable_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    m952902_wipe_stack(STACK_BYTES);
    return m952902_all_zero(out);
}

/* On the Edwards partner, where u = (1 + y)/(1 - y). The neutral element gives 2/0, which is 0. */
static M952902_NOINLINE void fixed_base(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[4 * LIMBS], *top = p, *y = p + LIMBS, *z = p + 2 * LIMBS;
    walk(p, scalar);
    m952902_portable_add(top, z, y);
    m952902_portable_sub(z, z, y);
    encode(out, top, z);
}

int m952902_portable_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    fixed_base(out, scalar);
    m952902_wipe_stack(STACK_BYTES);
    return m952902_all_zero(out);
}
