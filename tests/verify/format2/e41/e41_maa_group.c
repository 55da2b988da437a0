// SPDX-License-Identifier: 0BSD
// e41: the maa back end: the group of prime order.

#include "e41_internal.h"

#if E41_X86_64

E41_HIDDEN void e41_maa_sqrt_power(uint64_t r[1], const uint64_t a[1]);
E41_HIDDEN void e41_maa_signed_multiple(uint64_t r[4], const uint64_t *multiples, uint64_t bits);
E41_HIDDEN void e41_maa_multiply(uint64_t r[4], const uint8_t *scalar, const uint64_t p[4]);
E41_HIDDEN uint64_t e41_maa_decode(uint64_t p[4], const uint8_t *point);

/* The bytes of stack that a call uses, and that are wiped after it. */
#ifdef __OPTIMIZE__
#define E41_MAA_DEPTH(optimised, unoptimised) optimised
#else
#define E41_MAA_DEPTH(optimised, unoptimised) unoptimised
#endif

#ifndef E41_MAA_HAS_COPY /* a build may join the files */
#define E41_MAA_HAS_COPY
E41_INLINE void e41_maa_copy(uint64_t *r, const uint64_t *a, size_t n)
{
#if E41_X86_64 /* or gcc aligns a long copy, whose length then depends on its address */
    r = (uint64_t *)__builtin_assume_aligned(r, 8);
#endif
#ifdef __clang__ /* or it branches on whether r and a overlap */
#pragma clang loop vectorize(disable) interleave(disable)
#endif
    for (size_t i = 0; i < n; i++)
        r[i] = a[i];
}
#endif

#ifndef E41_MAA_HAS_COPY_BYTES /* a build may join the files */
#define E41_MAA_HAS_COPY_BYTES
E41_INLINE void e41_maa_copy_bytes(uint8_t *r, const uint8_t *a, size_t n)
{
#ifdef __clang__ /* or it branches on whether r and a overlap */
#pragma clang loop vectorize(disable) interleave(disable)
#endif
    for (size_t i = 0; i < n; i++)
        r[i] = a[i];
}
#endif

/* r = the string. Returns 1 if that is below p, else 0. */
static E41_NOINLINE uint64_t e41_maa_group_coordinate(uint64_t r[1], const uint8_t *string)
{
    uint8_t a[6], differences[6];
    int status;

    e41_maa_from_bytes(r, string);
    e41_maa_to_bytes(a, r);
    for (size_t i = 0; i < 6; i++)
        differences[i] = (uint8_t)(a[i] ^ string[i]);
    status = e41_all_zero(differences);
    return status & 1;
}

/* v*r^2 is u, or else u times the fixed non-square. r is 0 if v is. */
static E41_NOINLINE void e41_maa_group_some_root(uint64_t r[1], const uint64_t u[1], const uint64_t v[1])
{
    uint64_t ratio[1], power[1], x[1];
    e41_maa_mul(ratio, u, v);
    e41_maa_sqrt_power(power, ratio);
    e41_maa_mul(x, u, power);
    e41_maa_copy(r, x, 1);
}

/* 1 if a and b are congruent, else 0. */
static E41_NOINLINE uint64_t e41_maa_group_equal(const uint64_t a[1], const uint64_t b[1])
{
    uint64_t gap[1];
    uint8_t string[6];
    int status;
    e41_maa_sub(gap, a, b);
    e41_maa_to_bytes(string, gap);
    status = e41_all_zero(string);
    return status & 1;
}

static E41_NOINLINE uint64_t e41_maa_group_is_odd(const uint64_t a[1])
{
    uint8_t string[6];
    e41_maa_to_bytes(string, a);
    return string[0] & 1;
}

/* a = whichever of a and -a has an even least residue. */
static E41_NOINLINE void e41_maa_group_make_even(uint64_t a[1])
{
    uint64_t t[1], word;
    e41_maa_neg(t, a);
    word = e41_maa_group_is_odd(a);
    e41_maa_cswap(a, t, word);
}

/* Returns 1, with a point of the element's class; or 0, with any four field elements. */
static E41_NOINLINE uint64_t e41_maa_group_decode(uint64_t p[4], const uint8_t *element)
{
    static const uint64_t value[1] = {1};
    static const uint64_t constant[1] = {0x1ffffffff8bu};
    static const uint64_t constant2[1] = {0xdd92707808u};
    static const uint64_t constant3[1] = {0x50b79da827u};
    uint64_t s[1], canonical, ss[1], u1[1], t[1], t2[1], u2[1], v[1], root[1], square, inverse_t[1],
        a[1], value2[1], x[1], y[1];
    uint64_t *place = p, *place2 = p + 1, *place3 = p + 2, *place4 = p + 3;

    canonical = e41_maa_group_coordinate(s, element);
    e41_maa_sqr(ss, s);
    e41_maa_add(u1, ss, value);
    e41_maa_sqr(t, u1);
    e41_maa_mul(t2, ss, constant);
    e41_maa_add(u2, t, t2);
    e41_maa_sqr(t, u1);
    e41_maa_mul(v, u2, t);
    e41_maa_group_some_root(root, value, v);
    e41_maa_sqr(t, root);
    e41_maa_mul(t2, t, v);
    square = e41_maa_group_equal(t2, value);
    e41_maa_mul(inverse_t, root, u1);
    e41_maa_mul(t, s, constant2);
    e41_maa_mul(a, t, inverse_t);
    e41_maa_group_make_even(a);
    e41_maa_mul(t, a, root);
    e41_maa_mul(value2, t, u2);
    e41_maa_mul(x, value2, constant3);
    e41_maa_sub(t, value, ss);
    e41_maa_mul(y, t, inverse_t);
    e41_maa_mul(value2, x, y);
    e41_maa_copy(place, x, 1);
    e41_maa_copy(place2, y, 1);
    e41_maa_copy(place3, value, 1);
    e41_maa_copy(place4, value2, 1);
    return canonical & ~(uint64_t)element[0] & square;
}

static E41_NOINLINE int e41_maa_group_check_unwiped(const uint8_t *element)
{
    uint64_t p[4], word;
    word = e41_maa_group_decode(p, element);
    return (int)(word - 1);
}

int e41_maa_group_check(const uint8_t *element)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3008, 3008));
    status = e41_maa_group_check_unwiped(element);
    e41_wipe_stack(E41_MAA_DEPTH(3008, 3008));
    return status;
}

/* out = the encoding of p's class. */
static E41_NOINLINE void e41_maa_group_encode(uint8_t *out, const uint64_t p[4])
{
    static const uint64_t constant[1] = {0x1ffffffffd4u};
    static const uint64_t one[1] = {1};
    static const uint64_t constant2[1] = {0x6ec9383c04u};
    static const uint64_t constant3[1] = {0x50b79da827u};
    uint64_t t[1], t2[1], u1[1], xd[1], square[1], root[1], value[1], a[1], u2[1];
    const uint64_t *x = p, *t3 = p + 3;

    e41_maa_add(t, x, t3);
    e41_maa_sub(t2, x, t3);
    e41_maa_mul(u1, t, t2);
    e41_maa_mul(xd, x, constant);
    e41_maa_mul(t, u1, xd);
    e41_maa_mul(square, t, x);
    e41_maa_group_some_root(root, one, square);
    e41_maa_mul(value, root, u1);
    e41_maa_mul(a, value, constant2);
    e41_maa_group_make_even(a);
    e41_maa_mul(value, a, p + 2);
    e41_maa_mul(t, value, constant3);
    e41_maa_sub(u2, t, t3);
    e41_maa_mul(t, root, xd);
    e41_maa_mul(a, t, u2);
    e41_maa_group_make_even(a);
    e41_maa_to_bytes(out, a);
}

/* All ones for 1, and 0 for 0. The compiler cannot see that, so it makes no branch of it. */
static uint64_t e41_maa_group_mask_of(uint64_t bit)
{
    uint64_t mask;
    mask = 0 - bit;
    E41_HIDE(mask);
    return mask;
}

/* out = the string, and returns 0; or zeros and -1, unless `valid`. */
static int e41_maa_group_give_if(uint8_t *out, const uint8_t *string, size_t length, uint64_t valid)
{
    uint64_t mask;
    mask = e41_maa_group_mask_of(valid);
    for (size_t i = 0; i < length; i++)
        out[i] = (uint8_t)(string[i] & mask);
    return (int)(valid - 1);
}

static E41_NOINLINE int e41_maa_group_add_unwiped(uint8_t *out, const uint8_t *a, const uint8_t *b)
{
    uint64_t p[4], q[4], word, word2, valid;
    uint8_t string[6];

    word = e41_maa_group_decode(p, a);
    word2 = e41_maa_group_decode(q, b);
    valid = word & word2;
    e41_maa_extended_add(p, q);
    e41_maa_group_encode(string, p);
    return e41_maa_group_give_if(out, string, 6, valid);
}

int e41_maa_group_add(uint8_t *out, const uint8_t *a, const uint8_t *b)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3136, 3136));
    status = e41_maa_group_add_unwiped(out, a, b);
    e41_wipe_stack(E41_MAA_DEPTH(3136, 3136));
    return status;
}

static void e41_maa_group_negate(uint64_t p[4])
{
    e41_maa_neg(p, p);
    e41_maa_neg(p + 3, p + 3);
}

static E41_NOINLINE int e41_maa_group_sub_unwiped(uint8_t *out, const uint8_t *a, const uint8_t *b)
{
    uint64_t p[4], q[4], word, word2, valid;
    uint8_t string[6];

    word = e41_maa_group_decode(p, a);
    word2 = e41_maa_group_decode(q, b);
    valid = word & word2;
    e41_maa_group_negate(q);
    e41_maa_extended_add(p, q);
    e41_maa_group_encode(string, p);
    return e41_maa_group_give_if(out, string, 6, valid);
}

int e41_maa_group_sub(uint8_t *out, const uint8_t *a, const uint8_t *b)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3136, 3136));
    status = e41_maa_group_sub_unwiped(out, a, b);
    e41_wipe_stack(E41_MAA_DEPTH(3136, 3136));
    return status;
}

static E41_NOINLINE int e41_maa_group_scalarmult_unwiped(uint8_t *out, const uint8_t *scalar, const uint8_t *element)
{
    uint64_t p[4], valid;
    uint8_t wide[6], string[6];

    valid = e41_maa_group_decode(p, element);
    e41_maa_copy_bytes(wide, scalar, 5);
    wide[5] = 0;
    e41_maa_extended_scalarmult(p, wide, p);
    e41_maa_group_encode(string, p);
    return e41_maa_group_give_if(out, string, 6, valid);
}

int e41_maa_group_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *element)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3136, 3136));
    status = e41_maa_group_scalarmult_unwiped(out, scalar, element);
    e41_wipe_stack(E41_MAA_DEPTH(3136, 3136));
    return status;
}

static E41_NOINLINE int e41_maa_group_scalarmult_base_unwiped(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[4];
    uint8_t wide[6];

    e41_maa_copy_bytes(wide, scalar, 5);
    wide[5] = 0;
    e41_maa_extended_scalarmult_base(p, wide);
    e41_maa_extended_double(p);
    e41_maa_group_encode(out, p);
    return 0;
}

int e41_maa_group_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(2304, 2304));
    status = e41_maa_group_scalarmult_base_unwiped(out, scalar);
    e41_wipe_stack(E41_MAA_DEPTH(2304, 2304));
    return status;
}

static E41_NOINLINE void e41_maa_group_elligator(uint64_t p[4], const uint8_t *string)
{
    static const uint64_t constant[1] = {0x1ffffffffeau};
    static const uint64_t one[1] = {1};
    static const uint64_t constant2[1] = {0x1ffffffffbcu};
    uint64_t t[1], t2[1], r[1], above[1], below[1], u0[1], t3[1], v[1], root[1], square, sign[1],
        s[1], ss[1], w3[1], e[1], g[1], h[1];

    e41_maa_from_bytes(t, string);
    e41_maa_sqr(t2, t);
    e41_maa_mul(r, t2, constant);
    e41_maa_add(above, r, one);
    e41_maa_sub(below, r, one);
    e41_maa_mul_small(u0, below, 24);
    e41_maa_add(t2, u0, one);
    e41_maa_mul(t3, above, t2);
    e41_maa_sub(t2, u0, r);
    e41_maa_mul(v, t3, t2);
    e41_maa_group_some_root(root, constant2, v);
    e41_maa_sqr(t2, root);
    e41_maa_mul(t3, t2, v);
    square = e41_maa_group_equal(t3, constant2);
    e41_maa_copy(sign, constant, 1);
    e41_maa_copy(t2, one, 1);
    e41_maa_cswap(sign, t2, square);
    e41_maa_mul(t2, t, root);
    e41_maa_cswap(root, t2, square ^ 1);
    e41_maa_mul(s, root, above);
    e41_maa_sqr(ss, s);
    e41_maa_mul(t, root, s);
    e41_maa_mul(t2, t, below);
    e41_maa_mul(t, t2, constant2);
    e41_maa_add(w3, t, sign);
    e41_maa_group_make_even(s);
    e41_maa_mul_small(e, s, 2);
    e41_maa_add(g, ss, one);
    e41_maa_sub(h, ss, one);
    e41_maa_mul(p, e, w3);
    e41_maa_mul(p + 1, h, g);
    e41_maa_mul(p + 2, g, w3);
    e41_maa_mul(p + 3, e, h);
}

static E41_NOINLINE void e41_maa_group_from_uniform_unwiped(uint8_t *out, const uint8_t *s)
{
    uint64_t p[4], q[4];
    e41_maa_group_elligator(p, s);
    e41_maa_group_elligator(q, s + 6);
    e41_maa_extended_add(p, q);
    e41_maa_group_encode(out, p);
}

void e41_maa_group_from_uniform(uint8_t *out, const uint8_t *s)
{
    e41_probe_stack(E41_MAA_DEPTH(3136, 3136));
    e41_maa_group_from_uniform_unwiped(out, s);
    e41_wipe_stack(E41_MAA_DEPTH(3136, 3136));
}

#endif
