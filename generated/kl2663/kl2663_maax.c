// SPDX-License-Identifier: 0BSD
// KL2663(260,139): the functions of the maax back end that are built from its kernels.

#include "kl2663_internal.h"

#if KL2663_X86_64

enum { LIMBS = 5 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
KL2663_NOINLINE void kl2663_maax_invert_fermat(uint64_t r[5], const uint64_t a[5])
{
    uint64_t t[4][5];
    kl2663_maax_sqr(t[0], a); /* t1 = a^2 */
    kl2663_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    kl2663_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    kl2663_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    kl2663_maax_nsqr(t[1], t[1], 2u); /* t3 = ones4^(2^2) */
    kl2663_maax_mul(t[1], t[1], t[0]); /* ones6 = t3*ones2 */
    kl2663_maax_sqr(t[1], t[1]); /* t4 = ones6^2 */
    kl2663_maax_mul(t[1], t[1], a); /* ones7 = t4*a */
    kl2663_maax_nsqr(t[2], t[1], 7u); /* t5 = ones7^(2^7) */
    kl2663_maax_mul(t[2], t[2], t[1]); /* ones14 = t5*ones7 */
    kl2663_maax_nsqr(t[2], t[2], 2u); /* t6 = ones14^(2^2) */
    kl2663_maax_mul(t[2], t[2], t[0]); /* ones16 = t6*ones2 */
    kl2663_maax_nsqr(t[3], t[2], 16u); /* t7 = ones16^(2^16) */
    kl2663_maax_mul(t[2], t[3], t[2]); /* ones32 = t7*ones16 */
    kl2663_maax_nsqr(t[3], t[2], 32u); /* t8 = ones32^(2^32) */
    kl2663_maax_mul(t[2], t[3], t[2]); /* ones64 = t8*ones32 */
    kl2663_maax_nsqr(t[3], t[2], 64u); /* t9 = ones64^(2^64) */
    kl2663_maax_mul(t[2], t[3], t[2]); /* ones128 = t9*ones64 */
    kl2663_maax_nsqr(t[3], t[2], 128u); /* t10 = ones128^(2^128) */
    kl2663_maax_mul(t[2], t[3], t[2]); /* ones256 = t10*ones128 */
    kl2663_maax_nsqr(t[2], t[2], 7u); /* t11 = ones256^(2^7) */
    kl2663_maax_mul(t[1], t[2], t[1]); /* ones263 = t11*ones7 */
    kl2663_maax_nsqr(t[1], t[1], 3u); /* t12 = ones263^(2^3) */
    kl2663_maax_mul(r, t[1], t[0]); /* t13 = t12*ones2 */
}

/* doubles the point (x : z) */
KL2663_HIDDEN void kl2663_maax_ladder_double(uint64_t x[5], uint64_t z[5]);
KL2663_NOINLINE void kl2663_maax_ladder_double(uint64_t x[5], uint64_t z[5])
{
    uint64_t t[3][5];
    kl2663_maax_add(t[0], x, z); /* s = x + z */
    kl2663_maax_sub(t[1], x, z); /* t = x - z */
    kl2663_maax_sqr(t[0], t[0]); /* ss = s^2 */
    kl2663_maax_sqr(t[1], t[1]); /* tt = t^2 */
    kl2663_maax_mul_small(t[0], t[0], 121u); /* e = 121*ss */
    kl2663_maax_mul_small(t[1], t[1], 399u); /* f = 399*tt */
    kl2663_maax_add(t[2], t[0], t[1]); /* t1 = e + f */
    kl2663_maax_sqr(t[2], t[2]); /* t2 = t1^2 */
    kl2663_maax_mul_small(x, t[2], 139u); /* x4 = 139*t2 */
    kl2663_maax_sub(t[1], t[0], t[1]); /* t3 = e - f */
    kl2663_maax_sqr(t[1], t[1]); /* t4 = t3^2 */
    kl2663_maax_mul_small(z, t[1], 260u); /* z4 = 260*t4 */
}

/* r = a^((q - 1)/2), where p - 1 = 2^2*q */
KL2663_HIDDEN void kl2663_maax_sqrt_power(uint64_t r[5], const uint64_t a[5]);
KL2663_NOINLINE void kl2663_maax_sqrt_power(uint64_t r[5], const uint64_t a[5])
{
    uint64_t t[3][5];
    kl2663_maax_sqr(t[0], a); /* t1 = a^2 */
    kl2663_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    kl2663_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    kl2663_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    kl2663_maax_nsqr(t[1], t[1], 2u); /* t3 = ones4^(2^2) */
    kl2663_maax_mul(t[1], t[1], t[0]); /* ones6 = t3*ones2 */
    kl2663_maax_sqr(t[1], t[1]); /* t4 = ones6^2 */
    kl2663_maax_mul(t[1], t[1], a); /* ones7 = t4*a */
    kl2663_maax_nsqr(t[2], t[1], 7u); /* t5 = ones7^(2^7) */
    kl2663_maax_mul(t[2], t[2], t[1]); /* ones14 = t5*ones7 */
    kl2663_maax_nsqr(t[2], t[2], 2u); /* t6 = ones14^(2^2) */
    kl2663_maax_mul(t[0], t[2], t[0]); /* ones16 = t6*ones2 */
    kl2663_maax_nsqr(t[2], t[0], 16u); /* t7 = ones16^(2^16) */
    kl2663_maax_mul(t[0], t[2], t[0]); /* ones32 = t7*ones16 */
    kl2663_maax_nsqr(t[2], t[0], 32u); /* t8 = ones32^(2^32) */
    kl2663_maax_mul(t[0], t[2], t[0]); /* ones64 = t8*ones32 */
    kl2663_maax_nsqr(t[2], t[0], 64u); /* t9 = ones64^(2^64) */
    kl2663_maax_mul(t[0], t[2], t[0]); /* ones128 = t9*ones64 */
    kl2663_maax_nsqr(t[2], t[0], 128u); /* t10 = ones128^(2^128) */
    kl2663_maax_mul(t[0], t[2], t[0]); /* ones256 = t10*ones128 */
    kl2663_maax_nsqr(t[0], t[0], 7u); /* t11 = ones256^(2^7) */
    kl2663_maax_mul(r, t[0], t[1]); /* ones263 = t11*ones7 */
}

void kl2663_maax_invert(uint64_t r[5], const uint64_t a[5])
{
    uint8_t string[KL2663_BYTES];
    kl2663_maax_to_bytes(string, a);
    kl2663_divsteps_invert(string, string);
    kl2663_maax_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[KL2663_BYTES];
    kl2663_maax_sub(gap, a, b);
    kl2663_maax_to_bytes(string, gap);
    return (uint64_t)kl2663_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[KL2663_BYTES];
    kl2663_maax_mul(t, u, v);
    kl2663_maax_sqrt_power(w, t);
    kl2663_maax_mul(x, u, w);

    /* Tonelli and Shanks: x^2*v = u*t throughout, and each round halves the order that t may have.
     * c starts with order 2^2. */
    uint64_t one[LIMBS] = {1}, c[LIMBS] = {0x2365bab0f9d89b35u, 0x587a9a819de7d36eu, 0xe345a8f89f639639u, 0x6992e254efe82c5au, 226};
    kl2663_maax_sqr(w, w);
    kl2663_maax_mul(t, t, w);
    for (size_t i = 1; i--;) {
        kl2663_maax_nsqr(w, t, i);
        uint64_t move = 1 ^ equal(w, one);
        kl2663_maax_mul(w, x, c);
        kl2663_maax_cswap(x, w, move);
        kl2663_maax_sqr(c, c);
        kl2663_maax_mul(w, t, c);
        kl2663_maax_cswap(t, w, move);
    }

    kl2663_maax_sqr(t, x);
    kl2663_maax_mul(t, t, v);
    uint64_t found = equal(t, u);
    kl2663_maax_to_bytes(string, x);
    kl2663_maax_neg(w, x);
    kl2663_maax_cswap(x, w, (string[0] ^ odd) & 1);
    kl2663_maax_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int kl2663_maax_sqrt(uint64_t r[5], const uint64_t a[5])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 4480 };
#else
enum { STACK_BYTES = 6016 };
#endif

/* r = 0 exactly when (x : z) is the neutral element. */
static void neutral_gap(uint64_t *r, const uint64_t *x, const uint64_t *z)
{
    uint64_t t[2][5];
    kl2663_maax_mul_small(t[0], x, 139u); /* t1 = 139*x */
    kl2663_maax_mul_small(t[1], z, 260u); /* t2 = 260*z */
    kl2663_maax_sub(r, t[0], t[1]); /* t3 = t1 - t2 */
}

/* out = x/z, or zero for the neutral element. Destroys x and z. */
static void encode(uint8_t *out, uint64_t *x, uint64_t *z)
{
    uint64_t gap[LIMBS], zero[LIMBS] = {0};
    uint8_t string[KL2663_BYTES];
    neutral_gap(gap, x, z);
    kl2663_maax_to_bytes(string, gap);
    kl2663_maax_cswap(x, zero, (uint64_t)kl2663_all_zero(string) & 1);
    kl2663_maax_invert(z, z);
    kl2663_maax_mul(x, x, z);
    kl2663_maax_to_bytes(out, x);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static KL2663_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    enum { STEPS = KL2663_BITS - 1 - KL2663_ZERO_BITS };
    uint8_t swaps[8 * KL2663_CLAMPED_BYTES];
    uint64_t x1[LIMBS] = {2}, state[4 * LIMBS];
    uint64_t *x2 = state, *z2 = x2 + LIMBS, *x3 = z2 + LIMBS, *z3 = x3 + LIMBS;

    kl2663_swaps(swaps, scalar);
    if (u)
        kl2663_maax_from_bytes(x1, u);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < LIMBS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i == 0;
    }
    kl2663_maax_ladder_double(x2, z2);
    if (u)
        kl2663_maax_ladder_step(state, x1, swaps + KL2663_ZERO_BITS, STEPS);
    else
        kl2663_maax_ladder_step_base(state, swaps + KL2663_ZERO_BITS, STEPS);

    /* The low bits are zero, so they need only doublings. */
    kl2663_maax_cswap(x2, x3, swaps[KL2663_ZERO_BITS - 1]);
    kl2663_maax_cswap(z2, z3, swaps[KL2663_ZERO_BITS - 1]);
    for (int i = 0; i < KL2663_ZERO_BITS; i++)
        kl2663_maax_ladder_double(x2, z2);
    encode(out, x2, z2);
}

int kl2663_maax_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    kl2663_wipe_stack(STACK_BYTES);
    return kl2663_all_zero(out);
}

int kl2663_maax_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    return kl2663_maax_scalarmult(out, scalar, NULL);
}

#endif
