// SPDX-License-Identifier: 0BSD
// e41: the maa back end: the functions that are built from its kernels.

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

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
E41_NOINLINE void e41_maa_invert_fermat(uint64_t r[1], const uint64_t a[1])
{
    uint64_t t[3][1];
    e41_maa_sqr(t[0], a);
    e41_maa_mul(t[0], t[0], a); /* ones2 = t1*a */
    e41_maa_nsqr(t[1], t[0], 2u);
    e41_maa_mul(t[0], t[1], t[0]); /* ones4 = t2*ones2 */
    e41_maa_nsqr(t[1], t[0], 4u);
    e41_maa_mul(t[1], t[1], t[0]); /* ones8 = t3*ones4 */
    e41_maa_nsqr(t[2], t[1], 8u);
    e41_maa_mul(t[1], t[2], t[1]); /* ones16 = t4*ones8 */
    e41_maa_nsqr(t[2], t[1], 16u);
    e41_maa_mul(t[1], t[2], t[1]); /* ones32 = t5*ones16 */
    e41_maa_nsqr(t[1], t[1], 4u);
    e41_maa_mul(t[0], t[1], t[0]); /* ones36 = t6*ones4 */
    e41_maa_nsqr(t[0], t[0], 2u);
    e41_maa_mul(t[0], t[0], a);
    e41_maa_nsqr(t[0], t[0], 3u);
    e41_maa_mul(r, t[0], a);
}

/* r = a^((q - 1)/2), where p - 1 = 2^1*q */
E41_NOINLINE void e41_maa_sqrt_power(uint64_t r[1], const uint64_t a[1])
{
    uint64_t t[3][1];
    e41_maa_sqr(t[0], a);
    e41_maa_mul(t[0], t[0], a); /* ones2 = t1*a */
    e41_maa_nsqr(t[1], t[0], 2u);
    e41_maa_mul(t[0], t[1], t[0]); /* ones4 = t2*ones2 */
    e41_maa_nsqr(t[1], t[0], 4u);
    e41_maa_mul(t[1], t[1], t[0]); /* ones8 = t3*ones4 */
    e41_maa_nsqr(t[2], t[1], 8u);
    e41_maa_mul(t[1], t[2], t[1]); /* ones16 = t4*ones8 */
    e41_maa_nsqr(t[2], t[1], 16u);
    e41_maa_mul(t[1], t[2], t[1]); /* ones32 = t5*ones16 */
    e41_maa_nsqr(t[1], t[1], 4u);
    e41_maa_mul(t[0], t[1], t[0]); /* ones36 = t6*ones4 */
    e41_maa_nsqr(t[0], t[0], 2u);
    e41_maa_mul(t[0], t[0], a);
    e41_maa_sqr(r, t[0]);
}

/* All ones for 1, and 0 for 0. The compiler cannot see that, so it makes no branch of it. */
static uint64_t e41_maa_mask_of(uint64_t bit)
{
    uint64_t mask;
    mask = 0 - bit;
    E41_HIDE(mask);
    return mask;
}

static void e41_maa_copy_if(uint64_t r[4], const uint64_t p[4], uint64_t bit)
{
    uint64_t mask;
    mask = e41_maa_mask_of(bit);
    for (size_t i = 0; i < 4; i++)
        r[i] = (r[i] & ~mask) | (p[i] & mask);
}

/* The multiple that a window and the bit below it name. The top bit is a sign. */
E41_PART void e41_maa_signed_multiple(uint64_t r[4], const uint64_t *multiples, uint64_t bits)
{
    uint64_t term[4], negative, word, size, t[1];

    negative = bits >> 4;
    word = e41_maa_mask_of(negative);
    size = (((bits ^ word) & 15) + 1) >> 1;
    e41_maa_copy(term, multiples, 4);
    for (size_t j = 1; j < 9; j++)
        e41_maa_copy_if(term, multiples + j * 4, ((size ^ j) - 1) >> 63);
    e41_maa_copy(r, term, 4);
    e41_maa_neg(t, term);
    e41_maa_cswap(r, t, negative);
    e41_maa_neg(t, term + 3);
    e41_maa_cswap(r + 3, t, negative);
}

/* r = scalar*p, by signed digits. Each reads its window and the bit below. */
E41_PART void e41_maa_multiply(uint64_t r[4], const uint8_t *scalar, const uint64_t p[4])
{
    static const uint64_t identity[4] = {0, 1, 1};
    uint64_t multiples[36], total[4], term[4], bits;
    size_t at;

    e41_maa_copy(multiples, identity, 4);
    e41_maa_copy(multiples + 4, p, 4);
    for (size_t i = 2; i < 9; i++) {
        e41_maa_copy(multiples + i * 4, multiples + (i % 2 ? i - 1 : i / 2) * 4, 4);
        if (i % 2) {
            e41_maa_extended_add(multiples + i * 4, p);
        } else {
            e41_maa_extended_double(multiples + i * 4);
        }
    }
    e41_maa_copy(total, identity, 4);
    for (size_t i = 13; i--;) {
        bits = 0;
        for (size_t j = 0; j < 5; j++) {
            at = i * 4 + j - 1;
            bits |= (uint64_t)(at < 48 ? (scalar[at / 8] >> (at % 8)) & 1 : 0) << j;
        }
        e41_maa_signed_multiple(term, multiples, bits);
        e41_maa_extended_add(total, term);
        if (i) {
            for (size_t j = 0; j < 4; j++)
                e41_maa_extended_double(total);
        }
    }
    e41_maa_copy(r, total, 4);
}

E41_NOINLINE void e41_maa_invert(uint64_t r[1], const uint64_t a[1])
{
    uint8_t string[6];
    e41_maa_to_bytes(string, a);
    e41_divsteps_invert(string, string);
    e41_maa_from_bytes(r, string);
}

/* The encoding of (x, y), which are given as strings. `out` must be neither. */
static void e41_maa_join(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    out[5] = 0;
    e41_maa_copy_bytes(out, y, 6);
    out[5] |= (uint8_t)((uint64_t)x[0] << 7);
}

static E41_NOINLINE void e41_maa_encode(uint8_t *out, const uint64_t p[4])
{
    uint64_t reciprocal[1], t[1];
    uint8_t x[6], y[6];
    const uint64_t *a = p + 2;

    e41_maa_invert(reciprocal, a);
    e41_maa_mul(t, p, reciprocal);
    e41_maa_to_bytes(x, t);
    e41_maa_mul(t, p + 1, reciprocal);
    e41_maa_to_bytes(y, t);
    e41_maa_join(out, x, y);
}

/* out = scalar times the base point. */
static E41_NOINLINE int e41_maa_scalarmult_base_unwiped(uint8_t *out, const uint8_t *scalar)
{
    static const uint64_t base[4] = {0x1ebe89529b3u, 0x13dfd351e23u, 1, 0x1508a90ca1bu};
    uint64_t p[4];
    e41_maa_multiply(p, scalar, base);
    e41_maa_encode(out, p);
    return 0;
}

int e41_maa_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(2560, 2560));
    status = e41_maa_scalarmult_base_unwiped(out, scalar);
    e41_wipe_stack(E41_MAA_DEPTH(2560, 2560));
    return status;
}

/* 1 if a and b are congruent, else 0. */
static E41_NOINLINE uint64_t e41_maa_equal(const uint64_t a[1], const uint64_t b[1])
{
    uint64_t gap[1];
    uint8_t string[6];
    int status;
    e41_maa_sub(gap, a, b);
    e41_maa_to_bytes(string, gap);
    status = e41_all_zero(string);
    return status & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or
 * 0, with r = 0, if there is no root. v must not be 0. */
static E41_NOINLINE uint64_t e41_maa_root(uint64_t r[1], const uint64_t u[1], const uint64_t v[1], uint64_t odd)
{
    static const uint64_t zero[1] = {0};
    uint64_t ratio[1], power[1], x[1], t[1], t2[1], found;
    uint8_t string[6];

    e41_maa_mul(ratio, u, v);
    e41_maa_sqrt_power(power, ratio);
    e41_maa_mul(x, u, power);
    e41_maa_sqr(t, x);
    e41_maa_mul(t2, t, v);
    found = e41_maa_equal(t2, u);
    e41_maa_neg(t, x);
    e41_maa_to_bytes(string, x);
    e41_maa_cswap(x, t, (string[0] ^ odd) & 1);
    e41_maa_copy(t, zero, 1);
    e41_maa_cswap(x, t, found ^ 1);
    e41_maa_copy(r, x, 1);
    return found;
}

/* Returns 1; or 0, with the neutral element, unless encoding a point gives exactly these bytes.
 * That rejects a y that is not below p, stray bits, and a sign for x = 0. Z is 1. */
E41_PART uint64_t e41_maa_decode(uint64_t p[4], const uint8_t *point)
{
    static const uint64_t one[1] = {1};
    static const uint64_t start[4] = {0, 1, 1};
    uint64_t q[4], yy[1], u[1], t[1], v[1], valid;
    uint8_t again[6], string[6], string2[6], differences[6];
    int status;
    uint64_t *y = q + 1, *z = q + 2, *x = q, *xy = q + 3;

    e41_maa_from_bytes(y, point);
    e41_maa_copy(z, one, 1);

    /* x^2 = u/v on the curve. */
    e41_maa_sqr(yy, y);
    e41_maa_sub(u, one, yy);
    e41_maa_mul_small(t, yy, 24);
    e41_maa_sub(v, one, t);
    valid = e41_maa_root(x, u, v, point[5] >> 7);
    e41_maa_mul(xy, x, y);
    e41_maa_to_bytes(string, x);
    e41_maa_to_bytes(string2, y);
    e41_maa_join(again, string, string2);
    for (size_t i = 0; i < 6; i++)
        differences[i] = (uint8_t)(again[i] ^ point[i]);
    status = e41_all_zero(differences);
    valid &= status & 1;
    e41_maa_copy(p, start, 4);
    e41_maa_copy_if(p, q, valid);
    return valid;
}

/* Unless `valid`, fills `out` with 0xff, which is no point and no coordinate. */
static int e41_maa_report(uint8_t *out, size_t length, uint64_t valid)
{
    uint64_t mask;
    mask = e41_maa_mask_of(valid);
    for (size_t i = 0; i < length; i++)
        out[i] |= (uint8_t)~mask;
    return (int)(valid - 1);
}

/* out = scalar times the point. */
static E41_NOINLINE int e41_maa_scalarmult_unwiped(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    uint64_t p[4], valid;
    valid = e41_maa_decode(p, point);
    e41_maa_multiply(p, scalar, p);
    e41_maa_encode(out, p);
    return e41_maa_report(out, 6, valid);
}

int e41_maa_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3328, 3328));
    status = e41_maa_scalarmult_unwiped(out, scalar, point);
    e41_wipe_stack(E41_MAA_DEPTH(3328, 3328));
    return status;
}

/* out = first + second. */
static E41_NOINLINE int e41_maa_point_add_unwiped(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    uint64_t p[4], q[4], word, word2, valid;

    word = e41_maa_decode(p, first);
    word2 = e41_maa_decode(q, second);
    valid = word & word2;
    e41_maa_extended_add(p, q);
    e41_maa_encode(out, p);
    return e41_maa_report(out, 6, valid);
}

int e41_maa_point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3392, 3392));
    status = e41_maa_point_add_unwiped(out, first, second);
    e41_wipe_stack(E41_MAA_DEPTH(3392, 3392));
    return status;
}

static void e41_maa_negate(uint64_t p[4])
{
    e41_maa_neg(p, p);
    e41_maa_neg(p + 3, p + 3);
}

/* out = -point. */
static E41_NOINLINE int e41_maa_point_negate_unwiped(uint8_t *out, const uint8_t *point)
{
    uint64_t p[4], valid;
    valid = e41_maa_decode(p, point);
    e41_maa_negate(p);
    e41_maa_encode(out, p);
    return e41_maa_report(out, 6, valid);
}

int e41_maa_point_negate(uint8_t *out, const uint8_t *point)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3328, 3328));
    status = e41_maa_point_negate_unwiped(out, point);
    e41_wipe_stack(E41_MAA_DEPTH(3328, 3328));
    return status;
}

static E41_NOINLINE int e41_maa_coordinates(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    uint64_t p[4], valid;
    int status, status2;

    valid = e41_maa_decode(p, point);
    e41_maa_to_bytes(x, p);
    e41_maa_to_bytes(y, p + 1);
    status = e41_maa_report(x, 6, valid);
    status2 = e41_maa_report(y, 6, valid);
    return (int)(status | status2);
}

/* The point's coordinates, as little-endian strings. */
static E41_NOINLINE int e41_maa_point_decode_unwiped(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    return e41_maa_coordinates(x, y, point);
}

int e41_maa_point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3584, 3584));
    status = e41_maa_point_decode_unwiped(x, y, point);
    e41_wipe_stack(E41_MAA_DEPTH(3584, 3584));
    return status;
}

/* The point with those coordinates, which must be below p and on the curve. */
static E41_NOINLINE int e41_maa_point_encode_unwiped(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    uint8_t point[6], x_again[6], y_again[6], differences[6];
    int status, status2, status3;
    uint64_t valid;

    e41_maa_join(point, x, y);
    status = e41_maa_coordinates(x_again, y_again, point);
    for (size_t i = 0; i < 6; i++)
        differences[i] = (uint8_t)(x_again[i] ^ x[i]);
    status2 = e41_all_zero(differences);
    for (size_t i = 0; i < 6; i++)
        differences[i] = (uint8_t)(y_again[i] ^ y[i]);
    status3 = e41_all_zero(differences);
    valid = ((uint64_t)status + 1) & (status2 & 1) & (status3 & 1);
    e41_maa_copy_bytes(out, point, 6);
    status = e41_maa_report(out, 6, valid);
    return status;
}

int e41_maa_point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3776, 3776));
    status = e41_maa_point_encode_unwiped(out, x, y);
    e41_wipe_stack(E41_MAA_DEPTH(3776, 3776));
    return status;
}

/* Returns 0; or -1, with the neutral element, for an invalid encoding. */
static E41_NOINLINE int e41_maa_extended_decode_unwiped(uint64_t p[4], const uint8_t *point)
{
    uint64_t word;
    word = e41_maa_decode(p, point);
    return (int)(word - 1);
}

int e41_maa_extended_decode(uint64_t p[4], const uint8_t *point)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(3264, 3264));
    status = e41_maa_extended_decode_unwiped(p, point);
    e41_wipe_stack(E41_MAA_DEPTH(3264, 3264));
    return status;
}

/* out = the encoding of p. */
static E41_NOINLINE void e41_maa_extended_encode_unwiped(uint8_t *out, const uint64_t p[4])
{
    e41_maa_encode(out, p);
}

void e41_maa_extended_encode(uint8_t *out, const uint64_t p[4])
{
    e41_probe_stack(E41_MAA_DEPTH(2496, 2496));
    e41_maa_extended_encode_unwiped(out, p);
    e41_wipe_stack(E41_MAA_DEPTH(2496, 2496));
}

/* p = -p. */
static E41_NOINLINE void e41_maa_extended_negate_unwiped(uint64_t p[4])
{
    e41_maa_negate(p);
}

void e41_maa_extended_negate(uint64_t p[4])
{
    e41_probe_stack(E41_MAA_DEPTH(704, 704));
    e41_maa_extended_negate_unwiped(p);
    e41_wipe_stack(E41_MAA_DEPTH(704, 704));
}

/* r = scalar times p. */
static E41_NOINLINE void e41_maa_extended_scalarmult_unwiped(uint64_t r[4], const uint8_t *scalar, const uint64_t p[4])
{
    e41_maa_multiply(r, scalar, p);
}

void e41_maa_extended_scalarmult(uint64_t r[4], const uint8_t *scalar, const uint64_t p[4])
{
    e41_probe_stack(E41_MAA_DEPTH(1856, 1856));
    e41_maa_extended_scalarmult_unwiped(r, scalar, p);
    e41_wipe_stack(E41_MAA_DEPTH(1856, 1856));
}

/* r = scalar times the base point. */
static E41_NOINLINE void e41_maa_extended_scalarmult_base_unwiped(uint64_t r[4], const uint8_t *scalar)
{
    static const uint64_t base[4] = {0x1ebe89529b3u, 0x13dfd351e23u, 1, 0x1508a90ca1bu};
    e41_maa_multiply(r, scalar, base);
}

void e41_maa_extended_scalarmult_base(uint64_t r[4], const uint8_t *scalar)
{
    e41_probe_stack(E41_MAA_DEPTH(1792, 1792));
    e41_maa_extended_scalarmult_base_unwiped(r, scalar);
    e41_wipe_stack(E41_MAA_DEPTH(1792, 1792));
}

/* r = the square root of a whose least residue is even. Returns 0; or -1, with r = 0, if a is
 * no square. Its time does not depend on which. Bounds and aliasing are as for invert_fermat. */
int e41_maa_sqrt(uint64_t r[1], const uint64_t a[1])
{
    static const uint64_t one[1] = {1};
    uint64_t word;
    word = e41_maa_root(r, a, one, 0);
    return (int)(word - 1);
}

#endif
