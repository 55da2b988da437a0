// SPDX-License-Identifier: 0BSD
// E-521: the functions of the maax back end that are built from its kernels.

#include "e521_internal.h"

#if E521_X86_64

enum { LIMBS = 9 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
E521_NOINLINE void e521_maax_invert_fermat(uint64_t r[9], const uint64_t a[9])
{
    uint64_t t[3][9];
    e521_maax_sqr(t[0], a); /* t1 = a^2 */
    e521_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    e521_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    e521_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    e521_maax_nsqr(t[1], t[1], 2u); /* t3 = ones4^(2^2) */
    e521_maax_mul(t[1], t[1], t[0]); /* ones6 = t3*ones2 */
    e521_maax_sqr(t[1], t[1]); /* t4 = ones6^2 */
    e521_maax_mul(t[1], t[1], a); /* ones7 = t4*a */
    e521_maax_nsqr(t[2], t[1], 7u); /* t5 = ones7^(2^7) */
    e521_maax_mul(t[2], t[2], t[1]); /* ones14 = t5*ones7 */
    e521_maax_nsqr(t[2], t[2], 2u); /* t6 = ones14^(2^2) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones16 = t6*ones2 */
    e521_maax_nsqr(t[2], t[0], 16u); /* t7 = ones16^(2^16) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones32 = t7*ones16 */
    e521_maax_nsqr(t[2], t[0], 32u); /* t8 = ones32^(2^32) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones64 = t8*ones32 */
    e521_maax_nsqr(t[2], t[0], 64u); /* t9 = ones64^(2^64) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones128 = t9*ones64 */
    e521_maax_nsqr(t[2], t[0], 128u); /* t10 = ones128^(2^128) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones256 = t10*ones128 */
    e521_maax_nsqr(t[2], t[0], 256u); /* t11 = ones256^(2^256) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones512 = t11*ones256 */
    e521_maax_nsqr(t[0], t[0], 7u); /* t12 = ones512^(2^7) */
    e521_maax_mul(t[1], t[0], t[1]); /* ones519 = t12*ones7 */
    e521_maax_nsqr(t[1], t[1], 2u); /* t13 = ones519^(2^2) */
    e521_maax_mul(r, t[1], a); /* t14 = t13*a */
}

/* r = a^((q - 1)/2), where p - 1 = 2^1*q */
E521_HIDDEN void e521_maax_sqrt_power(uint64_t r[9], const uint64_t a[9]);
E521_NOINLINE void e521_maax_sqrt_power(uint64_t r[9], const uint64_t a[9])
{
    uint64_t t[3][9];
    e521_maax_sqr(t[0], a); /* t1 = a^2 */
    e521_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    e521_maax_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    e521_maax_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    e521_maax_nsqr(t[1], t[1], 2u); /* t3 = ones4^(2^2) */
    e521_maax_mul(t[1], t[1], t[0]); /* ones6 = t3*ones2 */
    e521_maax_sqr(t[1], t[1]); /* t4 = ones6^2 */
    e521_maax_mul(t[1], t[1], a); /* ones7 = t4*a */
    e521_maax_nsqr(t[2], t[1], 7u); /* t5 = ones7^(2^7) */
    e521_maax_mul(t[2], t[2], t[1]); /* ones14 = t5*ones7 */
    e521_maax_nsqr(t[2], t[2], 2u); /* t6 = ones14^(2^2) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones16 = t6*ones2 */
    e521_maax_nsqr(t[2], t[0], 16u); /* t7 = ones16^(2^16) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones32 = t7*ones16 */
    e521_maax_nsqr(t[2], t[0], 32u); /* t8 = ones32^(2^32) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones64 = t8*ones32 */
    e521_maax_nsqr(t[2], t[0], 64u); /* t9 = ones64^(2^64) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones128 = t9*ones64 */
    e521_maax_nsqr(t[2], t[0], 128u); /* t10 = ones128^(2^128) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones256 = t10*ones128 */
    e521_maax_nsqr(t[2], t[0], 256u); /* t11 = ones256^(2^256) */
    e521_maax_mul(t[0], t[2], t[0]); /* ones512 = t11*ones256 */
    e521_maax_nsqr(t[0], t[0], 7u); /* t12 = ones512^(2^7) */
    e521_maax_mul(r, t[0], t[1]); /* ones519 = t12*ones7 */
}

/* p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
E521_NOINLINE void e521_maax_extended_double(uint64_t p[36])
{
    uint64_t t[5][9];
    e521_maax_sqr(t[0], p); /* xx = x1^2 */
    e521_maax_sqr(t[1], p + 9); /* yy = y1^2 */
    e521_maax_sqr(t[2], p + 18); /* zz = z1^2 */
    e521_maax_add(t[3], p, p + 9); /* t1 = x1 + y1 */
    e521_maax_sqr(t[3], t[3]); /* ss = t1^2 */
    e521_maax_add(t[4], t[0], t[1]); /* g = xx + yy */
    e521_maax_sub(t[3], t[3], t[4]); /* e = ss - g */
    e521_maax_add(t[2], t[2], t[2]); /* t2 = zz + zz */
    e521_maax_sub(t[2], t[4], t[2]); /* f = g - t2 */
    e521_maax_sub(t[1], t[0], t[1]); /* h = xx - yy */
    e521_maax_mul(p, t[3], t[2]); /* x3 = e*f */
    e521_maax_mul(p + 9, t[4], t[1]); /* y3 = g*h */
    e521_maax_mul(p + 18, t[2], t[4]); /* z3 = f*g */
    e521_maax_mul(p + 27, t[3], t[1]); /* t3 = e*h */
}

/* p = p + q; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
E521_NOINLINE void e521_maax_extended_add(uint64_t p[36], const uint64_t q[36])
{
    uint64_t t[5][9];
    e521_maax_add(t[0], p + 9, p); /* t4 = y1 + x1 */
    e521_maax_mul(t[0], t[0], q + 9); /* b = t4*y2 */
    e521_maax_sub(t[1], q + 9, q); /* t5 = y2 - x2 */
    e521_maax_mul(t[1], p + 9, t[1]); /* c = y1*t5 */
    e521_maax_add(t[2], q + 9, q); /* t6 = y2 + x2 */
    e521_maax_mul(t[2], p, t[2]); /* j = x1*t6 */
    e521_maax_sub(t[2], t[0], t[2]); /* h = b - j */
    e521_maax_mul(t[3], p + 18, q + 18); /* zz = z1*z2 */
    e521_maax_mul(t[4], p + 27, q + 27); /* t7 = t1*t2 */
    e521_maax_mul_small(t[4], t[4], 376014u); /* dtt = 376014*t7 */
    e521_maax_sub(t[1], t[0], t[1]); /* e = b - c */
    e521_maax_add(t[0], t[3], t[4]); /* f = zz + dtt */
    e521_maax_sub(t[4], t[3], t[4]); /* g = zz - dtt */
    e521_maax_mul(p, t[1], t[0]); /* x3 = e*f */
    e521_maax_mul(p + 9, t[4], t[2]); /* y3 = g*h */
    e521_maax_mul(p + 18, t[0], t[4]); /* z3 = f*g */
    e521_maax_mul(p + 27, t[1], t[2]); /* t3 = e*h */
}

void e521_maax_invert(uint64_t r[9], const uint64_t a[9])
{
    uint8_t string[E521_BYTES];
    e521_maax_to_bytes(string, a);
    e521_divsteps_invert(string, string);
    e521_maax_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[E521_BYTES];
    e521_maax_sub(gap, a, b);
    e521_maax_to_bytes(string, gap);
    return (uint64_t)e521_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[E521_BYTES];
    e521_maax_mul(t, u, v);
    e521_maax_sqrt_power(w, t);
    e521_maax_mul(x, u, w);

    e521_maax_sqr(t, x);
    e521_maax_mul(t, t, v);
    uint64_t found = equal(t, u);
    e521_maax_to_bytes(string, x);
    e521_maax_neg(w, x);
    e521_maax_cswap(x, w, (string[0] ^ odd) & 1);
    e521_maax_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int e521_maax_sqrt(uint64_t r[9], const uint64_t a[9])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

/* p = scalar times the base point, from the table, as an Edwards point (X, Y, Z, T). */
static void walk(uint64_t *p, const uint8_t *scalar)
{
    uint8_t digits[E521_ADDITIONS];
    uint64_t words[E521_ENTRY_WORDS];

    e521_digits(digits, scalar);
    for (size_t i = 0; i < 4 * LIMBS; i++)
        p[i] = i == LIMBS || i == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < E521_ADDITIONS; i++) {
        const struct e521_step *step = &e521_steps[i];
        if (step->doubles)
            e521_maax_extended_double(p);
        e521_look_up_fastest(words, step->first, step->count, digits[i]);
        e521_maax_extended_add_mixed(p, words, digits[i] >> 7);
    }
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 14208 };
#else
enum { STACK_BYTES = 23872 };
#endif

/* A point is X, Y, Z and T, one after another. */
enum { X = 0, Y = LIMBS, Z = 2 * LIMBS, T = 3 * LIMBS, POINT = 4 * LIMBS };
enum { BYTES = E521_BYTES, POINT_BYTES = E521_POINT_BYTES };

static const uint64_t neutral[POINT] = {[Y] = 1, [Z] = 1};

/* All ones for 1, and 0 for 0. The compiler cannot see that, so it makes no branch of it. */
static uint64_t mask_of(uint64_t bit)
{
    uint64_t mask = 0 - bit;
    __asm__("" : "+r"(mask));
    return mask;
}

static void copy(uint64_t *r, const uint64_t *p)
{
    for (size_t i = 0; i < POINT; i++)
        r[i] = p[i];
}

static void copy_if(uint64_t *r, const uint64_t *p, uint64_t bit)
{
    uint64_t mask = mask_of(bit);
    for (size_t i = 0; i < POINT; i++)
        r[i] = (r[i] & ~mask) | (p[i] & mask);
}

/* 1 if the strings are the same, else 0. */
static uint64_t same(const uint8_t *a, const uint8_t *b, size_t length)
{
    uint64_t any = 0;
    for (size_t i = 0; i < length; i++)
        any |= (uint64_t)(a[i] ^ b[i]);
    __asm__("" : "+r"(any));
    return (any - 1) >> 63;
}

/* Unless `valid`, fills `out` with 0xff, which is no point and no coordinate. */
static int report(uint8_t *out, size_t length, uint64_t valid)
{
    uint8_t fill = (uint8_t)~mask_of(valid);
    for (size_t i = 0; i < length; i++)
        out[i] |= fill;
    return (int)valid - 1;
}

/* The encoding of (x, y), which are given as strings. `out` must be neither. */
static void join(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    out[POINT_BYTES - 1] = 0;
    for (size_t i = 0; i < BYTES; i++)
        out[i] = y[i];
    out[POINT_BYTES - 1] |= (uint8_t)(x[0] << 7);
}

static E521_NOINLINE void encode(uint8_t *out, const uint64_t *p)
{
    uint64_t inverse[LIMBS], affine[LIMBS];
    uint8_t x[BYTES], y[BYTES];
    e521_maax_invert(inverse, p + Z);
    e521_maax_mul(affine, p + X, inverse);
    e521_maax_to_bytes(x, affine);
    e521_maax_mul(affine, p + Y, inverse);
    e521_maax_to_bytes(y, affine);
    join(out, x, y);
}

/* x^2 = u/v on the curve. */
static void x_squared(uint64_t *u, uint64_t *v, const uint64_t *y)
{
    static const uint64_t constant0[9] = {1};
    uint64_t t[1][9];
    e521_maax_sqr(t[0], y); /* yy = y^2 */
    e521_maax_sub(u, constant0, t[0]); /* t2 = t1 - yy */
    e521_maax_mul_small(t[0], t[0], 376014u); /* t3 = 376014*yy */
    e521_maax_add(v, constant0, t[0]); /* t4 = t1 + t3 */
}

/* Returns 1; or 0, with the neutral element, unless encoding a point gives exactly these bytes.
 * That rejects a y that is not below p, stray bits, and a sign for x = 0. Z is 1. */
static E521_NOINLINE uint64_t decode(uint64_t *p, const uint8_t *point)
{
    uint64_t q[POINT] = {[Z] = 1}, u[LIMBS], v[LIMBS];
    uint8_t x[BYTES], y[BYTES], again[POINT_BYTES];
    e521_maax_from_bytes(q + Y, point);
    x_squared(u, v, q + Y);
    uint64_t valid = root(q + X, u, v, point[POINT_BYTES - 1] >> 7);
    e521_maax_mul(q + T, q + X, q + Y);
    e521_maax_to_bytes(x, q + X);
    e521_maax_to_bytes(y, q + Y);
    join(again, x, y);
    valid &= same(again, point, POINT_BYTES);
    copy(p, neutral);
    copy_if(p, q, valid);
    return valid;
}

static E521_NOINLINE void negate(uint64_t *p)
{
    e521_maax_neg(p + X, p + X);
    e521_maax_neg(p + T, p + T);
}

/* r = scalar*p, by signed digits from -HALF to HALF. Each reads its window and the bit below. */
static E521_NOINLINE void multiply(uint64_t *r, const uint8_t *scalar, const uint64_t *p)
{
    enum { WINDOW = 5, HALF = 1 << (WINDOW - 1), BITS = 8 * E521_SCALAR_BYTES };
    uint64_t multiples[HALF + 1][POINT], sum[POINT], term[POINT], opposite[POINT];

    copy(multiples[0], neutral);
    copy(multiples[1], p);
    for (size_t i = 2; i <= HALF; i++) {
        copy(multiples[i], multiples[i % 2 ? i - 1 : i / 2]);
        if (i % 2)
            e521_maax_extended_add(multiples[i], p);
        else
            e521_maax_extended_double(multiples[i]);
    }

    copy(sum, neutral);
    for (size_t i = BITS / WINDOW + 1; i--;) {
        uint64_t bits = 0;
        for (size_t j = 0, at = i * WINDOW - 1; j <= WINDOW; j++, at++)
            bits |= (uint64_t)(at < BITS ? scalar[at / 8] >> at % 8 & 1 : 0) << j;
        uint64_t negative = bits >> WINDOW;
        uint64_t size = (((bits ^ mask_of(negative)) & (2 * HALF - 1)) + 1) >> 1;

        copy(term, neutral);
        for (size_t j = 1; j <= HALF; j++)
            copy_if(term, multiples[j], ((size ^ j) - 1) >> 63);
        copy(opposite, term);
        negate(opposite);
        copy_if(term, opposite, negative);
        e521_maax_extended_add(sum, term);
        for (size_t j = 0; i && j < WINDOW; j++)
            e521_maax_extended_double(sum);
    }
    copy(r, sum);
}

static E521_NOINLINE void multiply_base(uint64_t *r, const uint8_t *scalar)
{
    walk(r, scalar); /* which reads the scalar before it writes */
}

/* Each of these has its own frame, which the public function of that name wipes. */

static E521_NOINLINE int scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    multiply(p, scalar, p);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static E521_NOINLINE int scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[POINT];
    multiply_base(p, scalar);
    encode(out, p);
    return 0;
}

static E521_NOINLINE int point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    uint64_t p[POINT], q[POINT], valid = decode(p, first) & decode(q, second);
    e521_maax_extended_add(p, q);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static E521_NOINLINE int point_negate(uint8_t *out, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    negate(p);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static E521_NOINLINE int point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    e521_maax_to_bytes(x, p + X);
    e521_maax_to_bytes(y, p + Y);
    return report(x, BYTES, valid) | report(y, BYTES, valid);
}

static E521_NOINLINE int point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    uint8_t point[POINT_BYTES], x_again[BYTES], y_again[BYTES];
    join(point, x, y);
    uint64_t valid = (uint64_t)(point_decode(x_again, y_again, point) + 1);
    valid &= same(x_again, x, BYTES) & same(y_again, y, BYTES);
    for (size_t i = 0; i < POINT_BYTES; i++)
        out[i] = point[i];
    return report(out, POINT_BYTES, valid);
}

int e521_maax_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    int status = scalarmult_base(out, scalar);
    e521_wipe_stack(STACK_BYTES);
    return status;
}

int e521_maax_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    int status = scalarmult(out, scalar, point);
    e521_wipe_stack(STACK_BYTES);
    return status;
}

int e521_maax_point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    int status = point_add(out, first, second);
    e521_wipe_stack(STACK_BYTES);
    return status;
}

int e521_maax_point_negate(uint8_t *out, const uint8_t *point)
{
    int status = point_negate(out, point);
    e521_wipe_stack(STACK_BYTES);
    return status;
}

int e521_maax_point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    int status = point_decode(x, y, point);
    e521_wipe_stack(STACK_BYTES);
    return status;
}

int e521_maax_point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    int status = point_encode(out, x, y);
    e521_wipe_stack(STACK_BYTES);
    return status;
}

void e521_maax_extended_negate(uint64_t p[36])
{
    negate(p);
    e521_wipe_stack(STACK_BYTES);
}

int e521_maax_extended_decode(uint64_t p[36], const uint8_t *point)
{
    int status = (int)decode(p, point) - 1;
    e521_wipe_stack(STACK_BYTES);
    return status;
}

void e521_maax_extended_encode(uint8_t *out, const uint64_t p[36])
{
    encode(out, p);
    e521_wipe_stack(STACK_BYTES);
}

void e521_maax_extended_scalarmult(uint64_t r[36], const uint8_t *scalar, const uint64_t p[36])
{
    multiply(r, scalar, p);
    e521_wipe_stack(STACK_BYTES);
}

void e521_maax_extended_scalarmult_base(uint64_t r[36], const uint8_t *scalar)
{
    multiply_base(r, scalar);
    e521_wipe_stack(STACK_BYTES);
}

#endif
