// SPDX-License-Identifier: 0BSD
// e41: halves, comparisons, strings and powers for e41_sc_fe.h.

#include "e41_sc_fe_internal.h"

void e41_sc_half(e41_sc *r, const e41_sc *a)
{
    /* 1/2, as each back end holds it. */
    static const e41_sc halves[] = {
        {{0x0u}},
        {{0x3ffffca11fu}},
    };
    e41_sc_mul(r, a, &halves[e41_sc_fe_backend()]);
}

E41_SC_PART int e41_sc_is_zero(const e41_sc *a)
{
    uint64_t words[1] = {0}, any = 0;
    e41_sc_encode((uint8_t *)words, a);
    for (size_t i = 0; i < 1; i++)
        any |= words[i];
    uint64_t negated = 0 - any;
    E41_SC_HIDE(negated); /* or the compiler may see a comparison, and branch on it */
    return (int)(~(any | negated) >> 63);
}

int e41_sc_equal(const e41_sc *a, const e41_sc *b)
{
    e41_sc gap;
    e41_sc_sub(&gap, a, b);
    return e41_sc_is_zero(&gap);
}

int e41_sc_is_odd(const e41_sc *a)
{
    uint8_t s[E41_SC_BYTES];
    e41_sc_encode(s, a);
    return s[0] & 1;
}

E41_SC_PART int e41_sc_decode(e41_sc *r, const uint8_t *s)
{
    static const uint64_t p[1] = {
        0x7ffff9423du};
    static const e41_sc zero = {{0}};
    uint64_t words[1] = {0}, below = 0;
    e41_sc number;
    E41_SC_COPY(words, s, E41_SC_BYTES);
    for (size_t i = 0; i < 1; i++) {
        uint64_t x = E41_SC_LITTLE(words[i]);
        below = ((~x & p[i]) | ((~x | p[i]) & (x - p[i] - below))) >> 63; /* the borrow of s - p */
    }
    e41_sc_fe_from_bytes(&number, s);
    e41_sc_select(r, &zero, &number, below);
    return (int)below - 1;
}

static void e41_sc_fe_reverse(uint8_t *out, const uint8_t *s, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        uint32_t byte = s[n - 1 - i];
        E41_SC_HIDE(byte); /* or clang packs vectors with saturation, which is not proved */
        out[i] = (uint8_t)byte;
    }
}

int e41_sc_decode_be(e41_sc *r, const uint8_t *s)
{
    uint8_t little[E41_SC_BYTES];
    e41_sc_fe_reverse(little, s, sizeof little);
    return e41_sc_decode(r, little);
}

void e41_sc_encode_be(uint8_t *s, const e41_sc *a)
{
    uint8_t little[E41_SC_BYTES];
    e41_sc_encode(little, a);
    e41_sc_fe_reverse(s, little, sizeof little);
}

/* A step of Horner's rule: sum = sum*256^n + s. n is at most 4, so nothing is masked. */
E41_SC_PART void e41_sc_fe_append(e41_sc *sum, const uint8_t *s, size_t n)
{
    uint8_t string[E41_SC_BYTES] = {0};
    e41_sc t;
    string[n] = 1;
    e41_sc_fe_from_bytes(&t, string);
    e41_sc_mul(sum, sum, &t);
    string[n] = 0;
    if (n) /* or s may be null */
        E41_SC_COPY(string, s, n);
    e41_sc_fe_from_bytes(&t, string);
    e41_sc_add(sum, sum, &t);
}

E41_SC_PART void e41_sc_fe_append_be(e41_sc *sum, const uint8_t *s, size_t n)
{
    uint8_t little[4];
    e41_sc_fe_reverse(little, s, n);
    e41_sc_fe_append(sum, little, n);
}

E41_SC_PART void e41_sc_reduce_bytes(e41_sc *r, const uint8_t *s, size_t n)
{
    e41_sc sum;
    e41_sc_fe_clear(&sum);
    while (n > 4) {
        n -= 4;
        E41_SC_HIDE(n);
        e41_sc_fe_append(&sum, s + n, 4);
    }
    e41_sc_fe_append(&sum, s, n);
    e41_sc_fe_copy(r, &sum);
}

void e41_sc_reduce_bytes_be(e41_sc *r, const uint8_t *s, size_t n)
{
    e41_sc sum;
    e41_sc_fe_clear(&sum);
    for (; n > 4; s += 4) {
        n -= 4;
        E41_SC_HIDE(n);
        e41_sc_fe_append_be(&sum, s, 4);
    }
    e41_sc_fe_append_be(&sum, s, n);
    e41_sc_fe_copy(r, &sum);
}

E41_SC_PART void e41_sc_from_u64(e41_sc *r, uint64_t n)
{
    uint64_t words[1] = {0};
    words[0] = E41_SC_LITTLE(n);
    e41_sc_reduce_bytes(r, (const uint8_t *)words, 8);
}

E41_SC_PART void e41_sc_fe_pow_start(e41_sc *product, e41_sc *powers, const e41_sc *a)
{
    e41_sc_from_u64(&powers[0], 1);
    for (size_t i = 1; i < 16; i++)
        e41_sc_mul(&powers[i], &powers[i - 1], a);
    *product = powers[0];
}

/* Fixed windows of 4 bits. Each reads every power in the table, and multiplies even by 1. */
E41_SC_PART void e41_sc_fe_pow_byte(e41_sc *product, const e41_sc *powers, const uint8_t *e)
{
    for (unsigned shift = 8; shift;) {
        shift -= 4;
        uint64_t digit = *e >> shift & 15;
        e41_sc factor = powers[0];
        for (uint64_t i = 1; i < 16; i++) {
            uint64_t gap = i ^ digit;
            E41_SC_HIDE(gap); /* nor may the compiler count the loop from the digit */
            e41_sc_fe_blend(&factor, &factor, &powers[i], (gap - 1) >> 63);
        }
        for (int i = 0; i < 4; i++)
            e41_sc_sqr(product, product);
        e41_sc_mul(product, product, &factor);
    }
}

void e41_sc_pow(e41_sc *r, const e41_sc *a, const uint8_t *e, size_t n)
{
    e41_sc product, powers[16];
    e41_sc_fe_pow_start(&product, powers, a);
    while (n) {
        n--;
        E41_SC_HIDE(n);
        e41_sc_fe_pow_byte(&product, powers, e + n);
    }
    e41_sc_fe_copy(r, &product);
}
