// SPDX-License-Identifier: 0BSD
// e41: known answers from a bignum model, for each back end that this CPU supports.

#include <stdio.h>
#include <string.h>

#include "../e41.h"

enum { BYTES = E41_BYTES };
static int failures;

static void expect(const char *what, const uint8_t *got, const uint8_t *wanted)
{
    if (memcmp(got, wanted, BYTES) != 0) {
        printf("FAILED: %s\n", what);
        failures++;
    }
}

/* a, b, and 1/((a*b)^2 + a - 121*b) */
static const uint8_t field[2][3][BYTES] = {
   {{0x85, 0xc8, 0xde, 0x88, 0xd2, 0x88},
    {0xf0, 0xff, 0xa3, 0x43, 0x35, 0xef},
    {0x49, 0x07, 0x4c, 0x3b, 0x22, 0x00}},
   {{0xff, 0xff, 0xff, 0xff, 0xff, 0xff},
    {0xe6, 0xff, 0xff, 0xff, 0xff, 0x01},
    {0x9a, 0x35, 0x4c, 0x25, 0xf4, 0x01}},
};

#define CHECK_FIELD(stem, limbs) \
    for (size_t i = 0; i < sizeof field / sizeof field[0]; i++) { \
        uint64_t a[limbs], b[limbs], r[limbs]; \
        uint8_t out[BYTES]; \
        stem##_from_bytes(a, field[i][0]); \
        stem##_from_bytes(b, field[i][1]); \
        stem##_mul(r, a, b); \
        stem##_sqr(r, r); \
        stem##_add(r, r, a); \
        stem##_mul_small(b, b, 121); \
        stem##_sub(r, r, b); \
        stem##_invert(r, r); \
        stem##_to_bytes(out, r); \
        expect(#stem " field", out, field[i][2]); \
    }

enum { LENGTH = E41_POINT_BYTES, COUNT = 2 };

/* k, l, P = k*base, Q = l*P, P + Q, and a string that is no point */
static const uint8_t group[6][LENGTH] = {
    {0xac, 0x20, 0xc8, 0x33, 0x0b, 0x5c},
    {0x52, 0x38, 0xd9, 0x8f, 0xc5, 0x87},
    {0xd8, 0xbf, 0x33, 0x7a, 0x11, 0x81},
    {0x2f, 0xf7, 0xf2, 0xc6, 0x86, 0x80},
    {0x1f, 0x96, 0x51, 0x72, 0xaa, 0x00},
    {0x02, 0x00, 0x00, 0x00, 0x00, 0x00},
};

static void expect_point(const char *what, int status, const uint8_t *got, const uint8_t *wanted)
{
    if (status != 0 || memcmp(got, wanted, LENGTH) != 0) {
        printf("FAILED: %s\n", what);
        failures++;
    }
}

#define CHECK_SINGLE(stem) \
    do { \
        uint8_t out[LENGTH], x[BYTES], y[BYTES]; \
        expect_point(#stem "_scalarmult_base", stem##_scalarmult_base(out, group[0]), out, group[2]); \
        expect_point(#stem "_scalarmult", stem##_scalarmult(out, group[1], out), out, group[3]); \
        expect_point(#stem "_point_add", stem##_point_add(out, out, group[2]), out, group[4]); \
        int status = stem##_point_negate(out, group[3]); \
        status |= stem##_point_add(out, out, group[4]); \
        expect_point(#stem "_point_negate", status, out, group[2]); \
        status = stem##_point_decode(x, y, group[5]) + 1; \
        status |= stem##_point_decode(x, y, group[3]); \
        status |= stem##_point_encode(out, x, y); \
        expect_point(#stem "_point_decode and _encode", status, out, group[3]); \
    } while (0)

#define CHECK_BATCH(stem) \
    do { \
        uint8_t out[COUNT * LENGTH]; \
        for (size_t i = 0; i < COUNT; i++) \
            memcpy(out + i * LENGTH, group[0], LENGTH); \
        int status = stem##_scalarmult_base_batch(out, out, COUNT); \
        for (size_t i = 0; i < COUNT; i++) \
            expect_point(#stem "_scalarmult_base_batch", status, out + i * LENGTH, group[2]); \
    } while (0)

static void expect_all(const char *what, int status, const uint8_t *got, const uint8_t *wanted, size_t n)
{
    if (status != 0 || memcmp(got, wanted, n) != 0) {
        printf("FAILED: %s\n", what);
        failures++;
    }
}

static const uint8_t group_uniform[] =
    {0x4a, 0xed, 0x09, 0x87, 0x5d, 0x70, 0x27, 0x3d, 0x35, 0xcc, 0x94, 0xd5};
static const uint8_t group_scalar[] =
    {0xac, 0x20, 0xc8, 0x33, 0x0b};
static const uint8_t group_result[] =
    {0x1a, 0x9a, 0xb8, 0x90, 0x65, 0x01};
static const uint8_t group_invalid[] =
    {0x02, 0x00, 0x00, 0x00, 0x00, 0x00};

/* The result is scalar*hashed + scalar*generator - hashed. */
#define CHECK_GROUP(stem) \
    do { \
        uint8_t hashed[BYTES], term[BYTES], out[BYTES]; \
        stem##_group_from_uniform(hashed, group_uniform); \
        int status = stem##_group_check(hashed) | (stem##_group_check(group_invalid) + 1); \
        status |= stem##_group_scalarmult(out, group_scalar, hashed); \
        status |= stem##_group_scalarmult_base(term, group_scalar); \
        status |= stem##_group_add(out, out, term); \
        status |= stem##_group_sub(out, out, hashed); \
        expect_all(#stem "_group", status, out, group_result, sizeof out); \
    } while (0)

static const uint8_t sign_seed[] =
    {0xbc, 0x5a, 0xc4, 0xa3, 0x7d, 0x60};
static const uint8_t sign_signature[] =
    {0x9c, 0xf4, 0x40, 0x80, 0xfa, 0x81, 0x4f, 0x9d, 0x09, 0x49, 0x69, 0x00};

/* This only stands in for a hash. It is not secure. */
static void stand_in_hash(uint8_t *digest, const uint8_t *const *parts, const size_t *lengths, size_t count)
{
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < lengths[i]; j++)
            state = (state ^ state >> 29 ^ parts[i][j]) * 0x9e3779b97f4a7c15u;
    for (size_t j = 0; j < sizeof sign_signature; j++) {
        state = (state ^ state >> 29) * 0x9e3779b97f4a7c15u;
        digest[j] = (uint8_t)(state >> 56);
    }
}

/* The seed is the message too. */
#define CHECK_SIGN(stem) \
    do { \
        uint8_t key[sizeof sign_seed], secret_key[2 * sizeof key], out[2 * sizeof key]; \
        stem##_keypair(key, secret_key, sign_seed, stand_in_hash); \
        stem##_sign(out, secret_key, sign_seed, sizeof key, stand_in_hash); \
        int status = stem##_verify(out, key, sign_seed, sizeof key, stand_in_hash); \
        status |= stem##_verify(out, key, sign_seed, sizeof key - 1, stand_in_hash) + 1; \
        expect_all(#stem "_keypair, _sign and _verify", status, out, sign_signature, sizeof out); \
    } while (0)

static void e41_fe_check(void)
{
    /* t, s; with a = t + s*256^length and b = 1/(a/2 + 7): a^t, the even root of (a*b)^2, and -b */
    static const uint8_t known[5][E41_BYTES] = {
        {0xef, 0x01, 0x2c, 0xb5, 0xd9, 0x2b},
        {0xbc, 0x5a, 0xc4, 0xa3, 0x7d, 0x60},
        {0xac, 0xbb, 0xe3, 0x41, 0xdc, 0x00},
        {0x76, 0x2f, 0x39, 0xc7, 0xc3, 0x01},
        {0x00, 0x69, 0x69, 0xa8, 0xa7, 0xf3},
    };
    uint8_t got[3][E41_BYTES];
    e41_fe a, b, x, batch[3];
    printf("testing e41_fe\n");
    e41_fe_reduce_bytes(&a, (const uint8_t *)known, 2 * sizeof known[0]);
    e41_fe_pow(&x, &a, known[0], sizeof known[0]);
    e41_fe_encode(got[0], &x);

    e41_fe_from_u64(&x, 7);
    e41_fe_half(&b, &a);
    e41_fe_add(&batch[0], &b, &x);
    e41_fe_sub(&batch[1], &a, &a);
    batch[2] = a;
    e41_fe_invert_batch(batch, batch, 3);
    b = batch[0];

    e41_fe_mul(&x, &a, &b);
    e41_fe_sqr(&x, &x);
    int right = e41_fe_is_zero(&batch[1]) & e41_fe_is_square(&x);
    right &= e41_fe_sqrt(&x, &x) == 0;
    e41_fe_encode(got[1], &x);
    e41_fe_neg(&b, &b);
    e41_fe_encode_be(got[2], &b);
    right &= e41_fe_decode_be(&x, known[4]) == 0;
    for (size_t i = 0; i < sizeof got / sizeof *got; i++)
        right = right && memcmp(got[i], known[2 + i], sizeof *got) == 0;
    if (!right || !e41_fe_equal(&x, &b)) {
        printf("FAILED: e41_fe\n");
        failures++;
    }
}

static void e41_sc_check(void)
{
    /* t, s; with a = t + s*256^length and b = 1/(a/2 + 7): a^t, the even root of (a*b)^2, and -b */
    static const uint8_t known[5][E41_SC_BYTES] = {
        {0xef, 0x01, 0x2c, 0xb5, 0xd9},
        {0xbc, 0x5a, 0xc4, 0xa3, 0x7d},
        {0x63, 0xf0, 0xab, 0x0b, 0x1b},
        {0x10, 0x3e, 0x65, 0xa4, 0x4f},
        {0x31, 0x2b, 0x1a, 0x73, 0x62},
    };
    uint8_t got[3][E41_SC_BYTES];
    e41_sc a, b, x, batch[3];
    printf("testing e41_sc\n");
    e41_sc_reduce_bytes(&a, (const uint8_t *)known, 2 * sizeof known[0]);
    e41_sc_pow(&x, &a, known[0], sizeof known[0]);
    e41_sc_encode(got[0], &x);

    e41_sc_from_u64(&x, 7);
    e41_sc_half(&b, &a);
    e41_sc_add(&batch[0], &b, &x);
    e41_sc_sub(&batch[1], &a, &a);
    batch[2] = a;
    e41_sc_invert_batch(batch, batch, 3);
    b = batch[0];

    e41_sc_mul(&x, &a, &b);
    e41_sc_sqr(&x, &x);
    int right = e41_sc_is_zero(&batch[1]) & e41_sc_is_square(&x);
    right &= e41_sc_sqrt(&x, &x) == 0;
    e41_sc_encode(got[1], &x);
    e41_sc_neg(&b, &b);
    e41_sc_encode_be(got[2], &b);
    right &= e41_sc_decode_be(&x, known[4]) == 0;
    for (size_t i = 0; i < sizeof got / sizeof *got; i++)
        right = right && memcmp(got[i], known[2 + i], sizeof *got) == 0;
    if (!right || !e41_sc_equal(&x, &b)) {
        printf("FAILED: e41_sc\n");
        failures++;
    }
}

int main(void)
{
    int backends = 0;
    if (e41_maa_supported()) {
        printf("checking maa\n");
        backends++;
        CHECK_FIELD(e41_maa, E41_MAA_LIMBS)
        CHECK_SINGLE(e41_maa);
        CHECK_GROUP(e41_maa);
        CHECK_SIGN(e41_maa);
    }
    if (backends) {
        e41_fe_check();
        e41_sc_check();
        CHECK_SINGLE(e41);
        CHECK_BATCH(e41);
        CHECK_GROUP(e41);
        CHECK_SIGN(e41);
    } else {
        printf("FAILED: no back end runs on this CPU; generate the folder with all of them\n");
    }
    (void)expect;
    printf("%d back ends checked, %d failures\n", backends, failures);
    return failures != 0 || backends == 0;
}
