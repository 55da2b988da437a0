// SPDX-License-Identifier: 0BSD
// KL2519(81,20): the functions of the portable back end that are built from its kernels.

#include "kl2519_internal.h"

enum { LIMBS = 5 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
KL2519_NOINLINE void kl2519_portable_invert_fermat(uint64_t r[5], const uint64_t a[5])
{
    uint64_t t[3][5];
    kl2519_portable_sqr(t[0], a); /* t1 = a^2 */
    kl2519_portable_mul(t[0], t[0], a); /* ones2 = t1*a */
    kl2519_portable_sqr(t[0], t[0]); /* t2 = ones2^2 */
    kl2519_portable_mul(t[0], t[0], a); /* ones3 = t2*a */
    kl2519_portable_nsqr(t[1], t[0], 3u); /* t3 = ones3^(2^3) */
    kl2519_portable_mul(t[0], t[1], t[0]); /* ones6 = t3*ones3 */
    kl2519_portable_sqr(t[0], t[0]); /* t4 = ones6^2 */
    kl2519_portable_mul(t[0], t[0], a); /* ones7 = t4*a */
    kl2519_portable_nsqr(t[1], t[0], 7u); /* t5 = ones7^(2^7) */
    kl2519_portable_mul(t[1], t[1], t[0]); /* ones14 = t5*ones7 */
    kl2519_portable_sqr(t[1], t[1]); /* t6 = ones14^2 */
    kl2519_portable_mul(t[1], t[1], a); /* ones15 = t6*a */
    kl2519_portable_nsqr(t[2], t[1], 15u); /* t7 = ones15^(2^15) */
    kl2519_portable_mul(t[1], t[2], t[1]); /* ones30 = t7*ones15 */
    kl2519_portable_nsqr(t[2], t[1], 30u); /* t8 = ones30^(2^30) */
    kl2519_portable_mul(t[1], t[2], t[1]); /* ones60 = t8*ones30 */
    kl2519_portable_nsqr(t[2], t[1], 60u); /* t9 = ones60^(2^60) */
    kl2519_portable_mul(t[1], t[2], t[1]); /* ones120 = t9*ones60 */
    kl2519_portable_nsqr(t[2], t[1], 120u); /* t10 = ones120^(2^120) */
    kl2519_portable_mul(t[1], t[2], t[1]); /* ones240 = t10*ones120 */
    kl2519_portable_nsqr(t[1], t[1], 7u); /* t11 = ones240^(2^7) */
    kl2519_portable_mul(t[0], t[1], t[0]); /* ones247 = t11*ones7 */
    kl2519_portable_nsqr(t[0], t[0], 2u); /* t12 = ones247^(2^2) */
    kl2519_portable_mul(t[0], t[0], a); /* t13 = t12*a */
    kl2519_portable_nsqr(t[0], t[0], 2u); /* t14 = t13^(2^2) */
    kl2519_portable_mul(r, t[0], a); /* t15 = t14*a */
}

/* doubles the point (x : z) */
KL2519_HIDDEN void kl2519_portable_ladder_double(uint64_t x[5], uint64_t z[5]);
KL2519_NOINLINE void kl2519_portable_ladder_double(uint64_t x[5], uint64_t z[5])
{
    uint64_t t[3][5];
    kl2519_portable_add(t[0], x, z); /* s = x + z */
    kl2519_portable_sub(t[1], x, z); /* t = x - z */
    kl2519_portable_sqr(t[0], t[0]); /* ss = s^2 */
    kl2519_portable_sqr(t[1], t[1]); /* tt = t^2 */
    kl2519_portable_mul_small(t[0], t[0], 61u); /* e = 61*ss */
    kl2519_portable_mul_small(t[1], t[1], 101u); /* f = 101*tt */
    kl2519_portable_add(t[2], t[0], t[1]); /* t1 = e + f */
    kl2519_portable_sqr(t[2], t[2]); /* t2 = t1^2 */
    kl2519_portable_mul_small(x, t[2], 20u); /* x4 = 20*t2 */
    kl2519_portable_sub(t[1], t[0], t[1]); /* t3 = e - f */
    kl2519_portable_sqr(t[1], t[1]); /* t4 = t3^2 */
    kl2519_portable_mul_small(z, t[1], 81u); /* z4 = 81*t4 */
}

/* r = a^((q - 1)/2), where p - 1 = 2^1*q */
KL2519_HIDDEN void kl2519_portable_sqrt_power(uint64_t r[5], const uint64_t a[5]);
KL2519_NOINLINE void kl2519_portable_sqrt_power(uint64_t r[5], const uint64_t a[5])
{
    uint64_t t[3][5];
    kl2519_portable_sqr(t[0], a); /* t1 = a^2 */
    kl2519_portable_mul(t[0], t[0], a); /* ones2 = t1*a */
    kl2519_portable_sqr(t[0], t[0]); /* t2 = ones2^2 */
    kl2519_portable_mul(t[0], t[0], a); /* ones3 = t2*a */
    kl2519_portable_nsqr(t[1], t[0], 3u); /* t3 = ones3^(2^3) */
    kl2519_portable_mul(t[0], t[1], t[0]); /* ones6 = t3*ones3 */
    kl2519_portable_sqr(t[0], t[0]); /* t4 = ones6^2 */
    kl2519_portable_mul(t[0], t[0], a); /* ones7 = t4*a */
    kl2519_portable_nsqr(t[1], t[0], 7u); /* t5 = ones7^(2^7) */
    kl2519_portable_mul(t[1], t[1], t[0]); /* ones14 = t5*ones7 */
    kl2519_portable_sqr(t[1], t[1]); /* t6 = ones14^2 */
    kl2519_portable_mul(t[1], t[1], a); /* ones15 = t6*a */
    kl2519_portable_nsqr(t[2], t[1], 15u); /* t7 = ones15^(2^15) */
    kl2519_portable_mul(t[1], t[2], t[1]); /* ones30 = t7*ones15 */
    kl2519_portable_nsqr(t[2], t[1], 30u); /* t8 = ones30^(2^30) */
    kl2519_portable_mul(t[1], t[2], t[1]); /* ones60 = t8*ones30 */
    kl2519_portable_nsqr(t[2], t[1], 60u); /* t9 = ones60^(2^60) */
    kl2519_portable_mul(t[1], t[2], t[1]); /* ones120 = t9*ones60 */
    kl2519_portable_nsqr(t[2], t[1], 120u); /* t10 = ones120^(2^120) */
    kl2519_portable_mul(t[1], t[2], t[1]); /* ones240 = t10*ones120 */
    kl2519_portable_nsqr(t[1], t[1], 7u); /* t11 = ones240^(2^7) */
    kl2519_portable_mul(t[0], t[1], t[0]); /* ones247 = t11*ones7 */
    kl2519_portable_nsqr(t[0], t[0], 2u); /* t12 = ones247^(2^2) */
    kl2519_portable_mul(r, t[0], a); /* t13 = t12*a */
}

void kl2519_portable_invert(uint64_t r[5], const uint64_t a[5])
{
    uint8_t string[KL2519_BYTES];
    kl2519_portable_to_bytes(string, a);
    kl2519_divsteps_invert(string, string);
    kl2519_portable_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[KL2519_BYTES];
    kl2519_portable_sub(gap, a, b);
    kl2519_portable_to_bytes(string, gap);
    return (uint64_t)kl2519_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[KL2519_BYTES];
    kl2519_portable_mul(t, u, v);
    kl2519_portable_sqrt_power(w, t);
    kl2519_portable_mul(x, u, w);

    kl2519_portable_sqr(t, x);
    kl2519_portable_mul(t, t, v);
    uint64_t found = equal(t, u);
    kl2519_portable_to_bytes(string, x);
    kl2519_portable_neg(w, x);
    kl2519_portable_cswap(x, w, (string[0] ^ odd) & 1);
    kl2519_portable_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int kl2519_portable_sqrt(uint64_t r[5], const uint64_t a[5])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

KL2519_HIDDEN void kl2519_portable_ladder_once(uint64_t state[20], const uint64_t x1[5], uint64_t swap);

void kl2519_portable_ladder_step(uint64_t state[20], const uint64_t x1[5], const uint8_t *swaps, size_t n)
{
    while (n--)
        kl2519_portable_ladder_once(state, x1, swaps[n]);
}

KL2519_HIDDEN void kl2519_portable_ladder_once_base(uint64_t state[20], uint64_t swap);

void kl2519_portable_ladder_step_base(uint64_t state[20], const uint8_t *swaps, size_t n)
{
    while (n--)
        kl2519_portable_ladder_once_base(state, swaps[n]);
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 4928 };
#else
enum { STACK_BYTES = 38784 };
#endif

/* r = 0 exactly when (x : z) is the neutral element. */
static void neutral_gap(uint64_t *r, const uint64_t *x, const uint64_t *z)
{
    uint64_t t[2][5];
    kl2519_portable_mul_small(t[0], x, 20u); /* t1 = 20*x */
    kl2519_portable_mul_small(t[1], z, 81u); /* t2 = 81*z */
    kl2519_portable_sub(r, t[0], t[1]); /* t3 = t1 - t2 */
}

/* out = x/z, or zero for the neutral element. Destroys x and z. */
static void encode(uint8_t *out, uint64_t *x, uint64_t *z)
{
    uint64_t gap[LIMBS], zero[LIMBS] = {0};
    uint8_t string[KL2519_BYTES];
    neutral_gap(gap, x, z);
    kl2519_portable_to_bytes(string, gap);
    kl2519_portable_cswap(x, zero, (uint64_t)kl2519_all_zero(string) & 1);
    kl2519_portable_invert(z, z);
    kl2519_portable_mul(x, x, z);
    kl2519_portable_to_bytes(out, x);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static KL2519_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    enum { STEPS = KL2519_BITS - 1 - KL2519_ZERO_BITS };
    uint8_t swaps[8 * KL2519_CLAMPED_BYTES];
    uint64_t x1[LIMBS] = {64}, state[4 * LIMBS];
    uint64_t *x2 = state, *z2 = x2 + LIMBS, *x3 = z2 + LIMBS, *z3 = x3 + LIMBS;

    kl2519_swaps(swaps, scalar);
    if (u)
        kl2519_portable_from_bytes(x1, u);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < LIMBS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i == 0;
    }
    kl2519_portable_ladder_double(x2, z2);
    if (u)
        kl2519_portable_ladder_step(state, x1, swaps + KL2519_ZERO_BITS, STEPS);
    else
        kl2519_portable_ladder_step_base(state, swaps + KL2519_ZERO_BITS, STEPS);

    /* The low bits are zero, so they need only doublings. */
    kl2519_portable_cswap(x2, x3, swaps[KL2519_ZERO_BITS - 1]);
    kl2519_portable_cswap(z2, z3, swaps[KL2519_ZERO_BITS - 1]);
    for (int i = 0; i < KL2519_ZERO_BITS; i++)
        kl2519_portable_ladder_double(x2, z2);
    encode(out, x2, z2);
}

int kl2519_portable_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    kl2519_wipe_stack(STACK_BYTES);
    return kl2519_all_zero(out);
}

int kl2519_portable_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    return kl2519_portable_scalarmult(out, scalar, NULL);
}
