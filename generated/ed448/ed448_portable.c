// SPDX-License-Identifier: 0BSD
// Ed448: the functions of the portable back end that are built from its kernels.

#include "ed448_internal.h"

enum { LIMBS = 8 };

/* r = a^(p - 2), which is 1/a, or 0 for a = 0 */
ED448_NOINLINE void ed448_portable_invert_fermat(uint64_t r[8], const uint64_t a[8])
{
    uint64_t t[3][8];
    ed448_portable_sqr(t[0], a); /* t1 = a^2 */
    ed448_portable_mul(t[0], t[0], a); /* ones2 = t1*a */
    ed448_portable_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    ed448_portable_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    ed448_portable_nsqr(t[1], t[1], 2u); /* t3 = ones4^(2^2) */
    ed448_portable_mul(t[1], t[1], t[0]); /* ones6 = t3*ones2 */
    ed448_portable_nsqr(t[2], t[1], 6u); /* t4 = ones6^(2^6) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones12 = t4*ones6 */
    ed448_portable_nsqr(t[2], t[1], 2u); /* t5 = ones12^(2^2) */
    ed448_portable_mul(t[0], t[2], t[0]); /* ones14 = t5*ones2 */
    ed448_portable_nsqr(t[2], t[0], 12u); /* t6 = ones14^(2^12) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones26 = t6*ones12 */
    ed448_portable_nsqr(t[2], t[1], 26u); /* t7 = ones26^(2^26) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones52 = t7*ones26 */
    ed448_portable_nsqr(t[2], t[1], 52u); /* t8 = ones52^(2^52) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones104 = t8*ones52 */
    ed448_portable_nsqr(t[2], t[1], 104u); /* t9 = ones104^(2^104) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones208 = t9*ones104 */
    ed448_portable_nsqr(t[1], t[1], 14u); /* t10 = ones208^(2^14) */
    ed448_portable_mul(t[0], t[1], t[0]); /* ones222 = t10*ones14 */
    ed448_portable_sqr(t[1], t[0]); /* t11 = ones222^2 */
    ed448_portable_mul(t[1], t[1], a); /* t12 = t11*a */
    ed448_portable_nsqr(t[1], t[1], 223u); /* t13 = t12^(2^223) */
    ed448_portable_mul(t[0], t[1], t[0]); /* t14 = t13*ones222 */
    ed448_portable_nsqr(t[0], t[0], 2u); /* t15 = t14^(2^2) */
    ed448_portable_mul(r, t[0], a); /* t16 = t15*a */
}

/* r = a^((q - 1)/2), where p - 1 = 2^1*q */
ED448_HIDDEN void ed448_portable_sqrt_power(uint64_t r[8], const uint64_t a[8]);
ED448_NOINLINE void ed448_portable_sqrt_power(uint64_t r[8], const uint64_t a[8])
{
    uint64_t t[3][8];
    ed448_portable_sqr(t[0], a); /* t1 = a^2 */
    ed448_portable_mul(t[0], t[0], a); /* ones2 = t1*a */
    ed448_portable_nsqr(t[1], t[0], 2u); /* t2 = ones2^(2^2) */
    ed448_portable_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    ed448_portable_nsqr(t[1], t[1], 2u); /* t3 = ones4^(2^2) */
    ed448_portable_mul(t[1], t[1], t[0]); /* ones6 = t3*ones2 */
    ed448_portable_nsqr(t[2], t[1], 6u); /* t4 = ones6^(2^6) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones12 = t4*ones6 */
    ed448_portable_nsqr(t[2], t[1], 2u); /* t5 = ones12^(2^2) */
    ed448_portable_mul(t[0], t[2], t[0]); /* ones14 = t5*ones2 */
    ed448_portable_nsqr(t[2], t[0], 12u); /* t6 = ones14^(2^12) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones26 = t6*ones12 */
    ed448_portable_nsqr(t[2], t[1], 26u); /* t7 = ones26^(2^26) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones52 = t7*ones26 */
    ed448_portable_nsqr(t[2], t[1], 52u); /* t8 = ones52^(2^52) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones104 = t8*ones52 */
    ed448_portable_nsqr(t[2], t[1], 104u); /* t9 = ones104^(2^104) */
    ed448_portable_mul(t[1], t[2], t[1]); /* ones208 = t9*ones104 */
    ed448_portable_nsqr(t[1], t[1], 14u); /* t10 = ones208^(2^14) */
    ed448_portable_mul(t[0], t[1], t[0]); /* ones222 = t10*ones14 */
    ed448_portable_sqr(t[1], t[0]); /* t11 = ones222^2 */
    ed448_portable_mul(t[1], t[1], a); /* t12 = t11*a */
    ed448_portable_nsqr(t[1], t[1], 223u); /* t13 = t12^(2^223) */
    ed448_portable_mul(r, t[1], t[0]); /* t14 = t13*ones222 */
}

/* p = p + (x, y), negated if negate is 1, where entry = (x, y, d*x*y); an Edwards point is (X,
 * Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
ED448_NOINLINE void ed448_portable_extended_add_mixed(uint64_t p[32], const uint64_t entry[24], uint64_t negate)
{
    uint64_t t[5][8];
    ed448_portable_add(t[0], p + 8, p); /* t2 = y1 + x1 */
    ed448_portable_mul(t[0], t[0], entry + 8); /* b = t2*e1 */
    ed448_portable_sub(t[1], entry + 8, entry); /* t4 = e1 - e0 */
    ed448_portable_mul(t[1], p + 8, t[1]); /* c = y1*t4 */
    ed448_portable_add(t[2], entry + 8, entry); /* t5 = e1 + e0 */
    ed448_portable_mul(t[2], p, t[2]); /* j = x1*t5 */
    ed448_portable_sub(t[2], t[0], t[2]); /* h = b - j */
    ed448_portable_mul(t[3], p + 24, entry + 16); /* dtt = t1*dxy */
    ed448_portable_sub(t[4], t[0], t[1]); /* t6 = b - c */
    ed448_portable_sub(t[0], t[1], t[0]); /* t7 = c - b */
    ed448_portable_cswap(t[4], t[0], negate); /* e = negate ? t7 : t6 */
    ed448_portable_sub(t[0], p + 16, t[3]); /* f = z1 - dtt */
    ed448_portable_add(t[3], p + 16, t[3]); /* g = z1 + dtt */
    ed448_portable_mul(p, t[4], t[0]); /* x3 = e*f */
    ed448_portable_mul(p + 8, t[3], t[2]); /* y3 = g*h */
    ed448_portable_mul(p + 16, t[0], t[3]); /* z3 = f*g */
    ed448_portable_mul(p + 24, t[4], t[2]); /* t3 = e*h */
}

/* p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
ED448_NOINLINE void ed448_portable_extended_double(uint64_t p[32])
{
    uint64_t t[5][8];
    ed448_portable_sqr(t[0], p); /* xx = x1^2 */
    ed448_portable_sqr(t[1], p + 8); /* yy = y1^2 */
    ed448_portable_sqr(t[2], p + 16); /* zz = z1^2 */
    ed448_portable_add(t[3], p, p + 8); /* t1 = x1 + y1 */
    ed448_portable_sqr(t[3], t[3]); /* ss = t1^2 */
    ed448_portable_add(t[4], t[0], t[1]); /* g = xx + yy */
    ed448_portable_sub(t[3], t[3], t[4]); /* e = ss - g */
    ed448_portable_add(t[2], t[2], t[2]); /* t2 = zz + zz */
    ed448_portable_sub(t[2], t[4], t[2]); /* f = g - t2 */
    ed448_portable_sub(t[1], t[0], t[1]); /* h = xx - yy */
    ed448_portable_mul(p, t[3], t[2]); /* x3 = e*f */
    ed448_portable_mul(p + 8, t[4], t[1]); /* y3 = g*h */
    ed448_portable_mul(p + 16, t[2], t[4]); /* z3 = f*g */
    ed448_portable_mul(p + 24, t[3], t[1]); /* t3 = e*h */
}

/* p = p + q; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y = T/Z */
ED448_NOINLINE void ed448_portable_extended_add(uint64_t p[32], const uint64_t q[32])
{
    uint64_t t[5][8];
    ed448_portable_add(t[0], p + 8, p); /* t4 = y1 + x1 */
    ed448_portable_mul(t[0], t[0], q + 8); /* b = t4*y2 */
    ed448_portable_sub(t[1], q + 8, q); /* t5 = y2 - x2 */
    ed448_portable_mul(t[1], p + 8, t[1]); /* c = y1*t5 */
    ed448_portable_add(t[2], q + 8, q); /* t6 = y2 + x2 */
    ed448_portable_mul(t[2], p, t[2]); /* j = x1*t6 */
    ed448_portable_sub(t[2], t[0], t[2]); /* h = b - j */
    ed448_portable_mul(t[3], p + 16, q + 16); /* zz = z1*z2 */
    ed448_portable_mul(t[4], p + 24, q + 24); /* t7 = t1*t2 */
    ed448_portable_mul_small(t[4], t[4], 39081u); /* dtt = 39081*t7 */
    ed448_portable_sub(t[1], t[0], t[1]); /* e = b - c */
    ed448_portable_add(t[0], t[3], t[4]); /* f = zz + dtt */
    ed448_portable_sub(t[4], t[3], t[4]); /* g = zz - dtt */
    ed448_portable_mul(p, t[1], t[0]); /* x3 = e*f */
    ed448_portable_mul(p + 8, t[4], t[2]); /* y3 = g*h */
    ed448_portable_mul(p + 16, t[0], t[4]); /* z3 = f*g */
    ed448_portable_mul(p + 24, t[1], t[2]); /* t3 = e*h */
}

void ed448_portable_invert(uint64_t r[8], const uint64_t a[8])
{
    uint8_t string[ED448_BYTES];
    ed448_portable_to_bytes(string, a);
    ed448_divsteps_invert(string, string);
    ed448_portable_from_bytes(r, string);
}

/* 1 if a and b are congruent, else 0. */
static uint64_t equal(const uint64_t *a, const uint64_t *b)
{
    uint64_t gap[LIMBS];
    uint8_t string[ED448_BYTES];
    ed448_portable_sub(gap, a, b);
    ed448_portable_to_bytes(string, gap);
    return (uint64_t)ed448_all_zero(string) & 1;
}

/* r = the square root of u/v whose least residue has the low bit `odd`, or is 0. Returns 1; or 0,
 * with r = 0, if there is no root. v must not be 0. */
static uint64_t root(uint64_t *r, const uint64_t *u, const uint64_t *v, uint64_t odd)
{
    uint64_t x[LIMBS], t[LIMBS], w[LIMBS], zero[LIMBS] = {0};
    uint8_t string[ED448_BYTES];
    ed448_portable_mul(t, u, v);
    ed448_portable_sqrt_power(w, t);
    ed448_portable_mul(x, u, w);

    ed448_portable_sqr(t, x);
    ed448_portable_mul(t, t, v);
    uint64_t found = equal(t, u);
    ed448_portable_to_bytes(string, x);
    ed448_portable_neg(w, x);
    ed448_portable_cswap(x, w, (string[0] ^ odd) & 1);
    ed448_portable_cswap(x, zero, 1 ^ found);
    for (size_t i = 0; i < LIMBS; i++)
        r[i] = x[i];
    return found;
}

int ed448_portable_sqrt(uint64_t r[8], const uint64_t a[8])
{
    static const uint64_t one[LIMBS] = {1};
    return (int)root(r, a, one, 0) - 1;
}

ED448_HIDDEN void ed448_portable_from_words(uint64_t r[8], const uint64_t a[7]);

/* p = scalar times the base point, from the table, as an Edwards point (X, Y, Z, T). */
static void walk(uint64_t *p, const uint8_t *scalar)
{
    uint8_t digits[ED448_ADDITIONS];
    uint64_t words[ED448_ENTRY_WORDS], entry[3 * LIMBS];

    ed448_digits(digits, scalar);
    for (size_t i = 0; i < 4 * LIMBS; i++)
        p[i] = i == LIMBS || i == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < ED448_ADDITIONS; i++) {
        const struct ed448_step *step = &ed448_steps[i];
        if (step->doubles)
            ed448_portable_extended_double(p);
        ed448_look_up(words, step->first, step->count, digits[i]);
        for (size_t j = 0; j < 3; j++)
            ed448_portable_from_words(entry + j * LIMBS, words + j * 7);
        ed448_portable_extended_add_mixed(p, entry, digits[i] >> 7);
    }
}

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 12736 };
#else
enum { STACK_BYTES = 25408 };
#endif

/* A point is X, Y, Z and T, one after another. */
enum { X = 0, Y = LIMBS, Z = 2 * LIMBS, T = 3 * LIMBS, POINT = 4 * LIMBS };
enum { BYTES = ED448_BYTES, POINT_BYTES = ED448_POINT_BYTES };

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

static ED448_NOINLINE void encode(uint8_t *out, const uint64_t *p)
{
    uint64_t inverse[LIMBS], affine[LIMBS];
    uint8_t x[BYTES], y[BYTES];
    ed448_portable_invert(inverse, p + Z);
    ed448_portable_mul(affine, p + X, inverse);
    ed448_portable_to_bytes(x, affine);
    ed448_portable_mul(affine, p + Y, inverse);
    ed448_portable_to_bytes(y, affine);
    join(out, x, y);
}

/* x^2 = u/v on the curve. */
static void x_squared(uint64_t *u, uint64_t *v, const uint64_t *y)
{
    static const uint64_t constant0[8] = {1};
    uint64_t t[1][8];
    ed448_portable_sqr(t[0], y); /* yy = y^2 */
    ed448_portable_sub(u, constant0, t[0]); /* t2 = t1 - yy */
    ed448_portable_mul_small(t[0], t[0], 39081u); /* t3 = 39081*yy */
    ed448_portable_add(v, constant0, t[0]); /* t4 = t1 + t3 */
}

/* Returns 1; or 0, with the neutral element, unless encoding a point gives exactly these bytes.
 * That rejects a y that is not below p, stray bits, and a sign for x = 0. Z is 1. */
static ED448_NOINLINE uint64_t decode(uint64_t *p, const uint8_t *point)
{
    uint64_t q[POINT] = {[Z] = 1}, u[LIMBS], v[LIMBS];
    uint8_t x[BYTES], y[BYTES], again[POINT_BYTES];
    ed448_portable_from_bytes(q + Y, point);
    x_squared(u, v, q + Y);
    uint64_t valid = root(q + X, u, v, point[POINT_BYTES - 1] >> 7);
    ed448_portable_mul(q + T, q + X, q + Y);
    ed448_portable_to_bytes(x, q + X);
    ed448_portable_to_bytes(y, q + Y);
    join(again, x, y);
    valid &= same(again, point, POINT_BYTES);
    copy(p, neutral);
    copy_if(p, q, valid);
    return valid;
}

static ED448_NOINLINE void negate(uint64_t *p)
{
    ed448_portable_neg(p + X, p + X);
    ed448_portable_neg(p + T, p + T);
}

/* r = scalar*p, by signed digits from -HALF to HALF. Each reads its window and the bit below. */
static ED448_NOINLINE void multiply(uint64_t *r, const uint8_t *scalar, const uint64_t *p)
{
    enum { WINDOW = 5, HALF = 1 << (WINDOW - 1), BITS = 8 * ED448_SCALAR_BYTES };
    uint64_t multiples[HALF + 1][POINT], sum[POINT], term[POINT], opposite[POINT];

    copy(multiples[0], neutral);
    copy(multiples[1], p);
    for (size_t i = 2; i <= HALF; i++) {
        copy(multiples[i], multiples[i % 2 ? i - 1 : i / 2]);
        if (i % 2)
            ed448_portable_extended_add(multiples[i], p);
        else
            ed448_portable_extended_double(multiples[i]);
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
        ed448_portable_extended_add(sum, term);
        for (size_t j = 0; i && j < WINDOW; j++)
            ed448_portable_extended_double(sum);
    }
    copy(r, sum);
}

static ED448_NOINLINE void multiply_base(uint64_t *r, const uint8_t *scalar)
{
    walk(r, scalar); /* which reads the scalar before it writes */
}

/* Each of these has its own frame, which the public function of that name wipes. */

static ED448_NOINLINE int scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    multiply(p, scalar, p);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static ED448_NOINLINE int scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    uint64_t p[POINT];
    multiply_base(p, scalar);
    encode(out, p);
    return 0;
}

static ED448_NOINLINE int point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    uint64_t p[POINT], q[POINT], valid = decode(p, first) & decode(q, second);
    ed448_portable_extended_add(p, q);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static ED448_NOINLINE int point_negate(uint8_t *out, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    negate(p);
    encode(out, p);
    return report(out, POINT_BYTES, valid);
}

static ED448_NOINLINE int point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    uint64_t p[POINT], valid = decode(p, point);
    ed448_portable_to_bytes(x, p + X);
    ed448_portable_to_bytes(y, p + Y);
    return report(x, BYTES, valid) | report(y, BYTES, valid);
}

static ED448_NOINLINE int point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    uint8_t point[POINT_BYTES], x_again[BYTES], y_again[BYTES];
    join(point, x, y);
    uint64_t valid = (uint64_t)(point_decode(x_again, y_again, point) + 1);
    valid &= same(x_again, x, BYTES) & same(y_again, y, BYTES);
    for (size_t i = 0; i < POINT_BYTES; i++)
        out[i] = point[i];
    return report(out, POINT_BYTES, valid);
}

int ed448_portable_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    int status = scalarmult_base(out, scalar);
    ed448_wipe_stack(STACK_BYTES);
    return status;
}

int ed448_portable_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    int status = scalarmult(out, scalar, point);
    ed448_wipe_stack(STACK_BYTES);
    return status;
}

int ed448_portable_point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    int status = point_add(out, first, second);
    ed448_wipe_stack(STACK_BYTES);
    return status;
}

int ed448_portable_point_negate(uint8_t *out, const uint8_t *point)
{
    int status = point_negate(out, point);
    ed448_wipe_stack(STACK_BYTES);
    return status;
}

int ed448_portable_point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    int status = point_decode(x, y, point);
    ed448_wipe_stack(STACK_BYTES);
    return status;
}

int ed448_portable_point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    int status = point_encode(out, x, y);
    ed448_wipe_stack(STACK_BYTES);
    return status;
}

void ed448_portable_extended_negate(uint64_t p[32])
{
    negate(p);
    ed448_wipe_stack(STACK_BYTES);
}

int ed448_portable_extended_decode(uint64_t p[32], const uint8_t *point)
{
    int status = (int)decode(p, point) - 1;
    ed448_wipe_stack(STACK_BYTES);
    return status;
}

void ed448_portable_extended_encode(uint8_t *out, const uint64_t p[32])
{
    encode(out, p);
    ed448_wipe_stack(STACK_BYTES);
}

void ed448_portable_extended_scalarmult(uint64_t r[32], const uint8_t *scalar, const uint64_t p[32])
{
    multiply(r, scalar, p);
    ed448_wipe_stack(STACK_BYTES);
}

void ed448_portable_extended_scalarmult_base(uint64_t r[32], const uint8_t *scalar)
{
    multiply_base(r, scalar);
    ed448_wipe_stack(STACK_BYTES);
}
