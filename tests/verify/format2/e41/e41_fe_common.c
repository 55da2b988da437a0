// SPDX-License-Identifier: 0BSD
// e41: halves, comparisons, strings and powers for e41_fe.h.

#include "e41_fe_internal.h"

void e41_fe_half(e41_fe *r, const e41_fe *a)
{
    /* 1/2, as each back end holds it. */
    static const e41_fe halves[] = {
        {{0x0u}},
        {{0xfffffffff6u}},
    };
    e41_fe_mul(r, a, &halves[e41_fe_backend()]);
}

E41_PART int e41_fe_is_zero(const e41_fe *a)
{
    uint64_t words[1] = {0}, any = 0;
    e41_fe_encode((uint8_t *)words, a);
    for (size_t i = 0; i < 1; i++)
        any |= words[i];
    uint64_t negated = 0 - any;
    E41_HIDE(negated); /* or the compiler may see a comparison, and branch on it */
    return (int)(~(any | negated) >> 63);
}

int e41_fe_equal(const e41_fe *a, const e41_fe *b)
{
    e41_fe gap;
    e41_fe_sub(&gap, a, b);
    return e41_fe_is_zero(&gap);
}

int e41_fe_is_odd(const e41_fe *a)
{
    uint8_t s[E41_BYTES];
    e41_fe_encode(s, a);
    return s[0] & 1;
}

E41_PART int e41_fe_decode(e41_fe *r, const uint8_t *s)
{
    static const uint64_t p[1] = {
        0x1ffffffffebu};
    static const e41_fe zero = {{0}};
    uint64_t words[1] = {0}, below = 0;
    e41_fe number;
    E41_COPY(words, s, E41_BYTES);
    for (size_t i = 0; i < 1; i++) {
        uint64_t x = E41_LITTLE(words[i]);
        below = ((~x & p[i]) | ((~x | p[i]) & (x - p[i] - below))) >> 63; /* the borrow of s - p */
    }
    e41_fe_from_bytes(&number, s);
    e41_fe_select(r, &zero, &number, below);
    return (int)below - 1;
}

static void e41_fe_reverse(uint8_t *out, const uint8_t *s, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        uint32_t byte = s[n - 1 - i];
        E41_HIDE(byte); /* or clang packs vectors with saturation, which is not proved */
        out[i] = (uint8_t)byte;
    }
}

int e41_fe_decode_be(e41_fe *r, const uint8_t *s)
{
    uint8_t little[E41_BYTES];
    e41_fe_reverse(little, s, sizeof little);
    return e41_fe_decode(r, little);
}

void e41_fe_encode_be(uint8_t *s, const e41_fe *a)
{
    uint8_t little[E41_BYTES];
    e41_fe_encode(little, a);
    e41_fe_reverse(s, little, sizeof little);
}

/* A step of Horner's rule: sum = sum*256^n + s. n is at most 5, so nothing is masked. */
E41_PART void e41_fe_append(e41_fe *sum, const uint8_t *s, size_t n)
{
    uint8_t string[E41_BYTES] = {0};
    e41_fe t;
    string[n] = 1;
    e41_fe_from_bytes(&t, string);
    e41_fe_mul(sum, sum, &t);
    string[n] = 0;
    if (n) /* or s may be null */
        E41_COPY(string, s, n);
    e41_fe_from_bytes(&t, string);
    e41_fe_add(sum, sum, &t);
}

E41_PART void e41_fe_append_be(e41_fe *sum, const uint8_t *s, size_t n)
{
    uint8_t little[5];
    e41_fe_reverse(little, s, n);
    e41_fe_append(sum, little, n);
}

E41_PART void e41_fe_reduce_bytes(e41_fe *r, const uint8_t *s, size_t n)
{
    e41_fe sum;
    e41_fe_clear(&sum);
    while (n > 5) {
        n -= 5;
        E41_HIDE(n);
        e41_fe_append(&sum, s + n, 5);
    }
    e41_fe_append(&sum, s, n);
    e41_fe_copy(r, &sum);
}

void e41_fe_reduce_bytes_be(e41_fe *r, const uint8_t *s, size_t n)
{
    e41_fe sum;
    e41_fe_clear(&sum);
    for (; n > 5; s += 5) {
        n -= 5;
        E41_HIDE(n);
        e41_fe_append_be(&sum, s, 5);
    }
    e41_fe_append_be(&sum, s, n);
    e41_fe_copy(r, &sum);
}

E41_PART void e41_fe_from_u64(e41_fe *r, uint64_t n)
{
    uint64_t words[1] = {0};
    words[0] = E41_LITTLE(n);
    e41_fe_reduce_bytes(r, (const uint8_t *)words, 8);
}

E41_PART void e41_fe_pow_start(e41_fe *product, e41_fe *powers, const e41_fe *a)
{
    e41_fe_from_u64(&powers[0], 1);
    for (size_t i = 1; i < 16; i++)
        e41_fe_mul(&powers[i], &powers[i - 1], a);
    *product = powers[0];
}

/* Fixed windows of 4 bits. Each reads every power in the table, and multiplies even by 1. */
E41_PART void e41_fe_pow_byte(e41_fe *product, const e41_fe *powers, const uint8_t *e)
{
    for (unsigned shift = 8; shift;) {
        shift -= 4;
        uint64_t digit = *e >> shift & 15;
        e41_fe factor = powers[0];
        for (uint64_t i = 1; i < 16; i++) {
            uint64_t gap = i ^ digit;
            E41_HIDE(gap); /* nor may the compiler count the loop from the digit */
            e41_fe_blend(&factor, &factor, &powers[i], (gap - 1) >> 63);
        }
        for (int i = 0; i < 4; i++)
            e41_fe_sqr(product, product);
        e41_fe_mul(product, product, &factor);
    }
}

void e41_fe_pow(e41_fe *r, const e41_fe *a, const uint8_t *e, size_t n)
{
    e41_fe product, powers[16];
    e41_fe_pow_start(&product, powers, a);
    while (n) {
        n--;
        E41_HIDE(n);
        e41_fe_pow_byte(&product, powers, e + n);
    }
    e41_fe_copy(r, &product);
}
