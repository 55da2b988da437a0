// SPDX-License-Identifier: 0BSD
// Curve1174: the functions of the maax back end that are built from its kernels.

#include "curve1174_internal.h"

#if CURVE1174_X86_64

enum { LIMBS = 4 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
CURVE1174_NOINLINE void curve1174_maax_invert_fermat(uint64_t r[4], const uint64_t a[4])
{
    uint64_t t[3][4];
    curve1174_maax_sqr(t[0], a); /* t1 = a^2 */
    curve1174_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    curve1174_maax_sqr(t[0], t[0]); /* t2 = ones2^2 */
    curve1174_maax_mul(t[0], t[0], a); /* ones3 = t2*a */
    curve1174_maax_nsqr(t[1], t[0], 3u); /* t3 = ones3^(2^3) */
    curve1174_maax_mul(t[0], t[1], t[0]); /* ones6 = t3*ones3 */
    curve1174_maax_sqr(t[0], t[0]); /* t4 = ones6^2 */
    curve1174_maax_mul(t[0], t[0], a); /* ones7 = t4*a */
    curve1174_maax_nsqr(t[1], t[0], 7u); /* t5 = ones7^(2^7) */
    curve1174_maax_mul(t[1], t[1], t[0]); /* ones14 = t5*ones7 */
    curve1174_maax_sqr(t[1], t[1]); /* t6 = ones14^2 */
    curve1174_maax_mul(t[1], t[1], a); /* ones15 = t6*a */
    curve1174_maax_nsqr(t[2], t[1], 15u); /* t7 = ones15^(2^15) */
    curve1174_maax_mul(t[1], t[2], t[1]); /* ones30 = t7*ones15 */
    curve1174_maax_nsqr(t[2], t[1], 30u); /* t8 = ones30^(2^30) */
    curve1174_maax_mul(t[1], t[2], t[1]); /* ones60 = t8*ones30 */
    curve1174_maax_nsqr(t[2], t[1], 60u); /* t9 = ones60^(2^60) */
    curve1174_maax_mul(t[1], t[2], t[1]); /* ones120 = t9*ones60 */
    curve1174_maax_nsqr(t[2], t[1], 120u); /* t10 = ones120^(2^120) */
    curve1174_maax_mul(t[1], t[2], t[1]); /* ones240 = t10*ones120 */
    curve1174_maax_nsqr(t[1], t[1], 7u); /* t11 = ones240^(2^7) */
    curve1174_maax_mul(t[0], t[1], t[0]); /* ones247 = t11*ones7 */
    curve1174_maax_nsqr(t[0], t[0], 2u); /* t12 = ones247^(2^2) */
    curve1174_maax_mul(t[0], t[0], a); /* t13 = t12*a */
    curve1174_maax_nsqr(t[0], t[0], 2u); /* t14 = t13^(2^2) */
    curve1174_maax_mul(r, t[0], a); /* t15 = t14*a */
}

/* r = a^((q - 1)/2), where p - 1 = 2^1*q */
CURVE1174_HIDDEN void curve1174_maax_sqrt_power(uint64_t r[4], const uint64_t a[4]);
CURVE1174_NOINLINE void curve1174_maax_sqrt_power(uint64_t r[4], const uint64_t a[4])
{
    uint64_t t[3][4];
    curve1174_maax_sqr(t[0], a); /* t1 = a^2 */
    curve1174_maax_mul(t[0], t[0], a); /* ones2 = t1*a */
    curve1174_maax_sqr(t[0], t[0]); /* t2 = ones2^2 */
    curve1174_maax_mul(t[0], t[0], a); /* ones3 = t2*a */
    curve1174_maax_nsqr(t[1], t[0], 3u); /* t3 = ones3^(2^3) */
    curve1174_maax_mul(t[0], t[1], t[0]); /* ones6 = t3*ones3 */
    curve1174_maax_sqr(t[0], t[0]); /* t4 = ones6^2 */
    curve1174_maax_mul(t[0], t[0], a); /* ones7 = t4*a */
    curve1174_maax_nsqr(t[1], t[0], 7u); /* t5 = ones7^(2^7) */
    curve1174_maax_mul(t[1], t[1], t[0]); /* ones14 = t5*ones7 */
    curve1174_maax_sqr(t[1], t[1]); /* t6 = ones14^2 */
    curve1174_maax_mul(t[1], t[1], a); /* ones15 = t6*a */
    curve1174_maax_nsqr(t[2], t[1], 15u); /* t7 = ones15^(2^15) */
    curve1174_maax_mul(t[1], t[2], t[1]); /* ones30 = t7*ones15 */
    curve1174_maax_nsqr(t[2], t[1], 30u); /* t8 = ones30^(2^30) */
    curve1174_maax_mul(t[1], t[2], t[1]); /* ones60 = t8*ones30 */
    curve1174_maax_nsqr(t[2], t[1], 60u); /* t9 = ones60^(2^60) */
    curve1174_maax_mul(t[1], t[2], t[1]); /* ones120 = t9*ones60 */
    curve1174_maax_nsqr(t[2], t[1], 120u); /* t10 = ones120^(2^120) */
    curve1174_maax_mul(t[1], t[2], t[1]); /* ones240 = t10*ones120 */
    curve1174_maax_nsqr(t[1], t[1], 7u); /* t11 = ones240^(2^7) */
    curve1174_maax_mul(t[0], t[1], t[0]); /* ones247 = t11*ones7 */
    curve1174_maax_nsqr(t[0], t[0], 2u); /* t12 = ones247^(2^2) */
    curve1174_maax_mul(r, t[0], a); /* t13 = t12*a */
}

void curve1174_maax_invert(uint64_t r[4], const uint64_t a[4])
{
    uint8_t string[CURVE1174_BYTES];
    curve1174_maax_to_bytes(string, a);
    curve1174_divsteps_invert(string, string);
    curve1174_maax_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[CURVE1174_BYTES];
    curve1174_maax_sub(gap, a, b);
    curve1174_maax_to_bytes(string, gap);
    return (uint64_t)curve1174_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[CURVE1174_BYTES];
    curve1174_maax_mul(t, u, v);
    curve1174_maax_sqrt_power(w, t);
    curve1174_maax_mul(x, u, w);

    curve1174_maax_sqr(t, x);
    curve1174_maax_mul(t, t, v);
    uint64_t found = equal(t, u);
    curve1174_maax_to_bytes(string, x);
    curve1174_maax_neg(w, x);
    curve1174_maax_cswap(x, w, (string[0] ^ odd) & 1);
    curve1174_maax_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int curve1174_maax_sqrt(uint64_t r[4], const uint64_t a[4])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

/* p = scalar times the base point, from the table, as an Edwards point (X, Y, Z, T). */
static void walk(uint64_t *p, const uint8_t *scalar)
{
    uint8_t digits[CURVE1174_ADDITIONS];
    uint64_t words[CURVE1174_ENTRY_WORDS];

    curve1174_digits(digits, scalar);
    for (size_t i = 0; i < 4 * LIMBS; i++)
        p[i] = i == LIMBS || i == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < CURVE1174_ADDITIONS; i++) {
        const struct curve1174_step *step = &curve1174_steps[i];
        if (step->doubles)
            curve1174_maax_extended_double(p);
        curve1174_look_up_fastest(words, step->first, step->count, digits[i]);
        curve1174_maax_extended_add_mixed(p, words, digits[i] >> 7);
    }
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 6528 };
#else
enum { STACK_BYTES = 10048 };
#endif

/* A point is X, Y, Z and T, one after another. */
enum { X = 0, Y = LIMBS, Z = 2 * LIMBS, T = 3 * LIMBS, POINT = 4 * LIMBS };
enum { BYTES = CURVE1174_BYTES, POINT_BYTES = CURVE1174_POINT_BYTES };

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

static CURVE1174_NOINLINE void encode(uint8_t *out, const uint64_t *p)
{
    uint64_t inverse[LIMBS], affine[LIMBS];
    uint8_t x[BYTES], y[BYTES];
    curve1174_maax_invert(inverse, p + Z);
    curve1174_maax_mul(affine, p + X, inverse);
    curve1174_maax_to_bytes(x, affine);
    curve1174_maax_mul(affine, p + Y, inverse);
    curve1174_maax_to_bytes(y, affine);
    join(out, x, y);
}

/* x^2 = u/v on the curve. */
static void x_squared(uint64_t *u, uint64_t *v, const uint64_t *y)
{
    static const uint64_t constant0[4] = {1};
    uint64_t t[1][4];
    curve1174_maax_sqr(t[0], y); /* yy = y^2 */
    curve1174_maax_sub(u, constant0, t[0]); /* t2 = t1 - yy */
    curve1174_maax_mul_small(t[0], t[0], 1174u); /* t3 = 1174*yy */
    curve1174_maax_add(v, constant0, t[0]); /* t4 = t1 + t3 */
}

/* Returns 1; or 0, with the neutral element, unless encoding a point gives exactly these bytes.
 * That rejects a y that is not below p, stray bits, and a sign for x = 0. Z is 1. */
static CURVE1174_NOINLINE uint64_t decode(uint64_t *p, const uint8_t *point)
{
    uint64_t q[POINT] = {[Z] = 1}, u[LIMBS], v[LIMBS];
    uint8_t x[BYTES], y[BYTES], again[POINT_BYTES];
    curve1174_maax_from_bytes(q + Y, point);
    x_squared(u, v, q + Y);
    uint64_t valid = root(q + X, u, v, point[POINT_BYTES - 1] >> 7);
    curve1174_maax_mul(q + T, q + X, q + Y);
    curve1174_maax_to_bytes(x, q + X);
    curve1174_maax_to_bytes(y, q + Y);
    join(again, x, y);
    valid &= same(again, point, POINT_BYTES);
    copy(p, neutral);
    copy_if(p, q, valid);
    return valid;
}

static CURVE1174_NOINLINE void negate(uint64_t *p)
{
    curve1174_maax_neg(p + X, p + X);
    curve1174_maax_neg(p + T, p + T);
}

/* r = scalar*p, by signed digits from -HALF to HALF. Each reads its window and the bit below. */
static CURVE1174_NOINLINE void multiply(uint64_t *r, const uint8_t *scalar, const uint64_t *p)
{
    enum { WINDOW = 4, HALF = 1 << (WINDOW - 1), BITS = 8 * CURVE1174_SCALAR_BYTES };
    uint64_t multiples[HALF + 1][POINT], sum[POINT], term[POINT], opposite[POINT];

    copy(multiples[0], neutral);
    copy(multiples[1], p);
    for (size_t i = 2; i <= HALF; i++) {
        copy(multiples[i], multiples[i % 2 ? i - 1 : i / 2]);
        if (i % 2)
            curve1174_maax_extended_add(multiples[i], p);
        else
            curve1174_maax_extended_double(multiples[i]);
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
        curve1174_maax_extended_add(sum, term);
        for (size_t j = 0; i && j < WINDOW; j++)
            curve1174_maax_extended_double(sum);
    }
    copy(r, sum);
}

static CURVE1174_NOINLINE void multiply_base(uint64_t *r, const uint8_t *scalar)
{
    walk(r, scalar); /* which reads the scalar before it writes */
}

/* Each of these has its own frame, which the public function of that name wipes. */

static CURVE1174_NOINLINE int scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    multiply(p, scalar, p);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static CURVE1174_NOINLINE int scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[POINT];
    multiply_base(p, scalar);
    encode(out, p);
    return 0;
}

static CURVE1174_NOINLINE int point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    uint64_t p[POINT], q[POINT], valid = decode(p, first) & decode(q, second);
    curve1174_maax_extended_add(p, q);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static CURVE1174_NOINLINE int point_negate(uint8_t *out, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    negate(p);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static CURVE1174_NOINLINE int point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    curve1174_maax_to_bytes(x, p + X);
    curve1174_maax_to_bytes(y, p + Y);
    return report(x, BYTES, valid) | report(y, BYTES, valid);
}

static CURVE1174_NOINLINE int point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    uint8_t point[POINT_BYTES], x_again[BYTES], y_again[BYTES];
    join(point, x, y);
    uint64_t valid = (uint64_t)(point_decode(x_again, y_again, point) + 1);
    valid &= same(x_again, x, BYTES) & same(y_again, y, BYTES);
    for (size_t i = 0; i < POINT_BYTES; i++)
        out[i] = point[i];
    return report(out, POINT_BYTES, valid);
}

int curve1174_maax_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    int status = scalarmult_base(out, scalar);
    curve1174_wipe_stack(STACK_BYTES);
    return status;
}

int curve1174_maax_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    int status = scalarmult(out, scalar, point);
    curve1174_wipe_stack(STACK_BYTES);
    return status;
}

int curve1174_maax_point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    int status = point_add(out, first, second);
    curve1174_wipe_stack(STACK_BYTES);
    return status;
}

int curve1174_maax_point_negate(uint8_t *out, const uint8_t *point)
{
    int status = point_negate(out, point);
    curve1174_wipe_stack(STACK_BYTES);
    return status;
}

int curve1174_maax_point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    int status = point_decode(x, y, point);
    curve1174_wipe_stack(STACK_BYTES);
    return status;
}

int curve1174_maax_point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    int status = point_encode(out, x, y);
    curve1174_wipe_stack(STACK_BYTES);
    return status;
}

void curve1174_maax_extended_negate(uint64_t p[16])
{
    negate(p);
    curve1174_wipe_stack(STACK_BYTES);
}

int curve1174_maax_extended_decode(uint64_t p[16], const uint8_t *point)
{
    int status = (int)decode(p, point) - 1;
    curve1174_wipe_stack(STACK_BYTES);
    return status;
}

void curve1174_maax_extended_encode(uint8_t *out, const uint64_t p[16])
{
    encode(out, p);
    curve1174_wipe_stack(STACK_BYTES);
}

void curve1174_maax_extended_scalarmult(uint64_t r[16], const uint8_t *scalar, const uint64_t p[16])
{
    multiply(r, scalar, p);
    curve1174_wipe_stack(STACK_BYTES);
}

void curve1174_maax_extended_scalarmult_base(uint64_t r[16], const uint8_t *scalar)
{
    multiply_base(r, scalar);
    curve1174_wipe_stack(STACK_BYTES);
}

#endif
