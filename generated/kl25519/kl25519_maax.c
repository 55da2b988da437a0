// SPDX-License-Identifier: 0BSD
// KL25519(82,77): the functions of the maax back end that are built from its kernels.

#include "kl25519_internal.h"

#if KL25519_X86_64

enum { LIMBS = 4 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
KL25519_NOINLINE void kl25519_maax_invert_fermat(uint64_t r[4], const uint64_t a[4])
{
    uint64_t t[4][4];
    kl25519_maax_sqr(t[0], a); /* t1 = a^2 */
    kl25519_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    kl25519_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    kl25519_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    kl25519_maax_sqr(t[1], t[1]); /* t3 = ones4^2 */
    kl25519_maax_mul(t[1], t[1], a); /* ones5 = t3*a */
    kl25519_maax_nsqr(t[2], t[1], 5u); /* t4 = ones5^(2^5) */
    kl25519_maax_mul(t[2], t[2], t[1]); /* ones10 = t4*ones5 */
    kl25519_maax_nsqr(t[3], t[2], 5u); /* t5 = ones10^(2^5) */
    kl25519_maax_mul(t[1], t[3], t[1]); /* ones15 = t5*ones5 */
    kl25519_maax_nsqr(t[3], t[1], 15u); /* t6 = ones15^(2^15) */
    kl25519_maax_mul(t[1], t[3], t[1]); /* ones30 = t6*ones15 */
    kl25519_maax_nsqr(t[3], t[1], 30u); /* t7 = ones30^(2^30) */
    kl25519_maax_mul(t[1], t[3], t[1]); /* ones60 = t7*ones30 */
    kl25519_maax_nsqr(t[3], t[1], 60u); /* t8 = ones60^(2^60) */
    kl25519_maax_mul(t[1], t[3], t[1]); /* ones120 = t8*ones60 */
    kl25519_maax_nsqr(t[3], t[1], 120u); /* t9 = ones120^(2^120) */
    kl25519_maax_mul(t[1], t[3], t[1]); /* ones240 = t9*ones120 */
    kl25519_maax_nsqr(t[1], t[1], 10u); /* t10 = ones240^(2^10) */
    kl25519_maax_mul(t[2], t[1], t[2]); /* ones250 = t10*ones10 */
    kl25519_maax_nsqr(t[2], t[2], 2u); /* t11 = ones250^(2^2) */
    kl25519_maax_mul(t[2], t[2], a); /* t12 = t11*a */
    kl25519_maax_nsqr(t[2], t[2], 3u); /* t13 = t12^(2^3) */
    kl25519_maax_mul(r, t[2], t[0]); /* t14 = t13*ones2 */
}

/* doubles the point (x : z) */
KL25519_HIDDEN void kl25519_maax_ladder_double(uint64_t x[4], uint64_t z[4]);
KL25519_NOINLINE void kl25519_maax_ladder_double(uint64_t x[4], uint64_t z[4])
{
    uint64_t t[3][4];
    kl25519_maax_add(t[0], x, z); /* s = x + z */
    kl25519_maax_sub(t[1], x, z); /* t = x - z */
    kl25519_maax_sqr(t[0], t[0]); /* ss = s^2 */
    kl25519_maax_sqr(t[1], t[1]); /* tt = t^2 */
    kl25519_maax_mul_small(t[0], t[0], 5u); /* e = 5*ss */
    kl25519_maax_mul_small(t[1], t[1], 159u); /* f = 159*tt */
    kl25519_maax_add(t[2], t[0], t[1]); /* t1 = e + f */
    kl25519_maax_sqr(t[2], t[2]); /* t2 = t1^2 */
    kl25519_maax_mul_small(x, t[2], 77u); /* x4 = 77*t2 */
    kl25519_maax_sub(t[1], t[0], t[1]); /* t3 = e - f */
    kl25519_maax_sqr(t[1], t[1]); /* t4 = t3^2 */
    kl25519_maax_mul_small(z, t[1], 82u); /* z4 = 82*t4 */
}

/* r = a^((q - 1)/2), where p - 1 = 2^2*q */
KL25519_HIDDEN void kl25519_maax_sqrt_power(uint64_t r[4], const uint64_t a[4]);
KL25519_NOINLINE void kl25519_maax_sqrt_power(uint64_t r[4], const uint64_t a[4])
{
    uint64_t t[3][4];
    kl25519_maax_sqr(t[0], a); /* t1 = a^2 */
    kl25519_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    kl25519_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    kl25519_maax_mul(t[0], t[1], t[0]); /* ones4 = t2*ones2 */
    kl25519_maax_sqr(t[0], t[0]); /* t3 = ones4^2 */
    kl25519_maax_mul(t[0], t[0], a); /* ones5 = t3*a */
    kl25519_maax_nsqr(t[1], t[0], 5u); /* t4 = ones5^(2^5) */
    kl25519_maax_mul(t[1], t[1], t[0]); /* ones10 = t4*ones5 */
    kl25519_maax_nsqr(t[2], t[1], 5u); /* t5 = ones10^(2^5) */
    kl25519_maax_mul(t[0], t[2], t[0]); /* ones15 = t5*ones5 */
    kl25519_maax_nsqr(t[2], t[0], 15u); /* t6 = ones15^(2^15) */
    kl25519_maax_mul(t[0], t[2], t[0]); /* ones30 = t6*ones15 */
    kl25519_maax_nsqr(t[2], t[0], 30u); /* t7 = ones30^(2^30) */
    kl25519_maax_mul(t[0], t[2], t[0]); /* ones60 = t7*ones30 */
    kl25519_maax_nsqr(t[2], t[0], 60u); /* t8 = ones60^(2^60) */
    kl25519_maax_mul(t[0], t[2], t[0]); /* ones120 = t8*ones60 */
    kl25519_maax_nsqr(t[2], t[0], 120u); /* t9 = ones120^(2^120) */
    kl25519_maax_mul(t[0], t[2], t[0]); /* ones240 = t9*ones120 */
    kl25519_maax_nsqr(t[0], t[0], 10u); /* t10 = ones240^(2^10) */
    kl25519_maax_mul(t[1], t[0], t[1]); /* ones250 = t10*ones10 */
    kl25519_maax_nsqr(t[1], t[1], 2u); /* t11 = ones250^(2^2) */
    kl25519_maax_mul(r, t[1], a); /* t12 = t11*a */
}

void kl25519_maax_invert(uint64_t r[4], const uint64_t a[4])
{
    uint8_t string[KL25519_BYTES];
    kl25519_maax_to_bytes(string, a);
    kl25519_divsteps_invert(string, string);
    kl25519_maax_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[KL25519_BYTES];
    kl25519_maax_sub(gap, a, b);
    kl25519_maax_to_bytes(string, gap);
    return (uint64_t)kl25519_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[KL25519_BYTES];
    kl25519_maax_mul(t, u, v);
    kl25519_maax_sqrt_power(w, t);
    kl25519_maax_mul(x, u, w);

    /* Tonelli and Shanks: x^2*v = u*t throughout, and each round halves the order that t may have.
     * c starts with order 2^2. */
    uint64_t one[LIMBS] = {1}, c[LIMBS] = {0xc4ee1b274a0ea0b0u, 0x2f431806ad2fe478u, 0x2b4d00993dfbd7a7u, 0x2b8324804fc1df0bu};
    kl25519_maax_sqr(w, w);
    kl25519_maax_mul(t, t, w);
    for (size_t i = 1; i--;) {
        kl25519_maax_nsqr(w, t, i);
        uint64_t move = 1 ^ equal(w, one);
        kl25519_maax_mul(w, x, c);
        kl25519_maax_cswap(x, w, move);
        kl25519_maax_sqr(c, c);
        kl25519_maax_mul(w, t, c);
        kl25519_maax_cswap(t, w, move);
    }

    kl25519_maax_sqr(t, x);
    kl25519_maax_mul(t, t, v);
    uint64_t found = equal(t, u);
    kl25519_maax_to_bytes(string, x);
    kl25519_maax_neg(w, x);
    kl25519_maax_cswap(x, w, (string[0] ^ odd) & 1);
    kl25519_maax_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int kl25519_maax_sqrt(uint64_t r[4], const uint64_t a[4])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 4352 };
#else
enum { STACK_BYTES = 5760 };
#endif

/* r = 0 exactly when (x : z) is the neutral element. */
static void neutral_gap(uint64_t *r, const uint64_t *x, const uint64_t *z)
{
    uint64_t t[2][4];
    kl25519_maax_mul_small(t[0], x, 77u); /* t1 = 77*x */
    kl25519_maax_mul_small(t[1], z, 82u); /* t2 = 82*z */
    kl25519_maax_sub(r, t[0], t[1]); /* t3 = t1 - t2 */
}

/* out = x/z, or zero for the neutral element. Destroys x and z. */
static void encode(uint8_t *out, uint64_t *x, uint64_t *z)
{
    uint64_t gap[LIMBS], zero[LIMBS] = {0};
    uint8_t string[KL25519_BYTES];
    neutral_gap(gap, x, z);
    kl25519_maax_to_bytes(string, gap);
    kl25519_maax_cswap(x, zero, (uint64_t)kl25519_all_zero(string) & 1);
    kl25519_maax_invert(z, z);
    kl25519_maax_mul(x, x, z);
    kl25519_maax_to_bytes(out, x);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static KL25519_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    enum { STEPS = KL25519_BITS - 1 - KL25519_ZERO_BITS };
    uint8_t swaps[8 * KL25519_CLAMPED_BYTES];
    uint64_t x1[LIMBS] = {31}, state[4 * LIMBS];
    uint64_t *x2 = state, *z2 = x2 + LIMBS, *x3 = z2 + LIMBS, *z3 = x3 + LIMBS;

    kl25519_swaps(swaps, scalar);
    if (u)
        kl25519_maax_from_bytes(x1, u);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < LIMBS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i == 0;
    }
    kl25519_maax_ladder_double(x2, z2);
    if (u)
        kl25519_maax_ladder_step(state, x1, swaps + KL25519_ZERO_BITS, STEPS);
    else
        kl25519_maax_ladder_step_base(state, swaps + KL25519_ZERO_BITS, STEPS);

    /* The low bits are zero, so they need only doublings. */
    kl25519_maax_cswap(x2, x3, swaps[KL25519_ZERO_BITS - 1]);
    kl25519_maax_cswap(z2, z3, swaps[KL25519_ZERO_BITS - 1]);
    for (int i = 0; i < KL25519_ZERO_BITS; i++)
        kl25519_maax_ladder_double(x2, z2);
    encode(out, x2, z2);
}

int kl25519_maax_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    kl25519_wipe_stack(STACK_BYTES);
    return kl25519_all_zero(out);
}

int kl25519_maax_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    return kl25519_maax_scalarmult(out, scalar, NULL);
}

#endif
