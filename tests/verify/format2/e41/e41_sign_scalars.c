// SPDX-License-Identifier: 0BSD
// e41: what signatures do with hashes and scalars, for all back ends.

#include "e41_internal.h"

void e41_sign_digest(uint8_t *out, const uint8_t *head, size_t length, const uint8_t *message, size_t n, e41_hash *hash)
{
    const uint8_t *parts[2] = {head, message};
    size_t lengths[2] = {length, n};
    hash(out, parts, lengths, n ? 2 : 1); /* an empty message may be a null pointer */
}

static void e41_sign_encode(uint8_t *out, const e41_sc *a)
{
    e41_sc_encode(out, a);
    out[5] = 0;
}

void e41_sign_reduce(uint8_t *out, const uint8_t *digest)
{
    e41_sc a;
    e41_sc_reduce_bytes(&a, digest, 2 * E41_POINT_BYTES);
    e41_sign_encode(out, &a);
}

void e41_sign_respond(uint8_t *out, const uint8_t *nonce, const uint8_t *challenge, const uint8_t *secret)
{
    e41_sc r, k, a;
    e41_sc_reduce_bytes(&r, nonce, E41_POINT_BYTES);
    e41_sc_reduce_bytes(&k, challenge, E41_POINT_BYTES);
    e41_sc_reduce_bytes(&a, secret, E41_POINT_BYTES);
    e41_sc_mul(&a, &a, &k);
    e41_sc_add(&a, &a, &r);
    e41_sign_encode(out, &a);
}

int e41_sign_is_reduced(const uint8_t *s)
{
    e41_sc a;
    if (s[5])
        return -1;
    return e41_sc_decode(&a, s);
}

/* Numbers up to l, in 32-bit words. Two more stay zero, so that 64 bits can be read anywhere. */
enum { E41_SHORT_WORDS = 2 };
typedef struct {
    uint32_t word[E41_SHORT_WORDS + 2];
} e41_short;

static e41_short e41_short_of(const uint8_t *s)
{
    e41_short a = {{0}};
    for (size_t i = 0; i < E41_SC_BYTES; i++)
        a.word[i / 4] |= (uint32_t)s[i] << i % 4 * 8;
    return a;
}

static size_t e41_short_length(const e41_short *a)
{
    size_t i = E41_SHORT_WORDS - 1;
    while (i && !a->word[i])
        i--;
    size_t length = 32 * i;
    uint32_t top = a->word[i];
    for (unsigned step = 16; step; step /= 2) {
        unsigned shift = (top >> step != 0) * step;
        top >>= shift;
        length += shift;
    }
    return length + top;
}

/* 64 bits, from that one up. */
static uint64_t e41_short_bits(const e41_short *a, size_t at)
{
    const uint32_t *w = a->word + at / 32;
    return (w[0] | (uint64_t)w[1] << 32) >> at % 32 | (uint64_t)w[2] << 32 << (31 - at % 32) << 1;
}

/* (x, y) = (a*x + b*y, c*x + d*y). The factors are below 2^31 in size, and no result is negative. */
static void e41_short_combine(e41_short *x, e41_short *y, int64_t a, int64_t b, int64_t c, int64_t d)
{
    int64_t first = 0, second = 0;
    for (size_t i = 0; i < E41_SHORT_WORDS; i++) {
        first += a * x->word[i] + b * y->word[i];
        second += c * x->word[i] + d * y->word[i];
        x->word[i] = (uint32_t)first;
        y->word[i] = (uint32_t)second;
        first >>= 32;
        second >>= 32;
    }
}

/* Half of Euclid's algorithm on l and k, by Lehmer's method: a c with c*k = r, or -r if it returns
 * 1, where both are near the root of l. Verifying is right for any c but 0, and then only slower. */
static int e41_short_factor(e41_short *c, const uint8_t *k)
{
    e41_short r0 = {{0xfff9423du, 0x7fu}};
    e41_short r1 = e41_short_of(k), c0 = {{0}}, c1 = {{1}};
    const size_t half = 20;
    int negative = 0;
    while (e41_short_length(&r1) > half) {
        size_t length = e41_short_length(&r0), at = length > 62 ? length - 62 : 0;
        uint64_t x = e41_short_bits(&r0, at), y = e41_short_bits(&r1, at);
        uint64_t enough = (uint64_t)1 << (at + 32 > half ? 32 : half - at), u0 = 1, v0 = 0, u1 = 0, v1 = 1;
        int odd = 0;
        while (y >= enough) { /* so the factors stay below 2^30 */
            uint64_t q = x / y, z = x % y, u2 = u0 + q * u1, v2 = v0 + q * v1;
            if (z < v2 || y - z < v1 + v2) /* Jebelean: the lower bits could change the quotient */
                break;
            x = y, y = z, u0 = u1, v0 = v1, u1 = u2, v1 = v2, odd ^= 1;
        }
        if (!u1) /* a huge quotient, which is too rare to be worth a long division */
            break;
        int64_t sign = odd ? -1 : 1;
        e41_short_combine(&r0, &r1, sign * (int64_t)u0, -sign * (int64_t)v0, -sign * (int64_t)u1, sign * (int64_t)v1);
        e41_short_combine(&c0, &c1, (int64_t)u0, (int64_t)v0, (int64_t)u1, (int64_t)v1);
        negative ^= odd;
    }
    *c = c1;
    return negative;
}

/* At every fourth place, the non-adjacent form of bits `from` up to `to` of the scalar, negated if
 * `sign` is 128. Returns its length, or `count` if that is more. */
static size_t e41_short_digits(uint8_t *digits, const e41_sc *scalar, size_t from, size_t to, unsigned width, unsigned sign, size_t count)
{
    uint8_t string[E41_SC_BYTES];
    e41_sc_encode(string, scalar);
    e41_short a = e41_short_of(string);
    a.word[to / 32] &= ((uint32_t)1 << to % 32) - 1;
    for (size_t i = to / 32 + 1; i < E41_SHORT_WORDS; i++)
        a.word[i] = 0;
    size_t length = e41_short_length(&a);
    unsigned carry = 0;
    for (size_t at = from; at < length || carry;) {
        uint64_t bits = (at < length ? e41_short_bits(&a, at) : 0) + carry;
        unsigned zeros = 0x0102010301020104u >> 4 * (bits & 15) & 7; /* the low ones, up to 4 */
        at += zeros;
        if (zeros == 4)
            continue;
        unsigned window = (unsigned)(bits >> zeros) & ((1u << width) - 1);
        carry = window >> (width - 1);
        digits[4 * (at - from)] = (uint8_t)((carry ? 128 + (1u << width) - window : window) ^ sign);
        count = at - from < count ? count : at - from + 1;
        at += width;
    }
    return count;
}

size_t e41_sign_shorten(uint8_t digits[160], const uint8_t *s, const uint8_t *k)
{
    uint8_t string[E41_SC_BYTES];
    e41_short found;
    e41_sc c, product;
    int negative = e41_short_factor(&found, k);
    for (size_t i = 0; i < sizeof string; i++)
        string[i] = (uint8_t)(found.word[i / 4] >> i % 4 * 8);
    e41_sc_decode(&c, string);
    if (e41_sc_is_zero(&c)) /* it never is; but 0 would make every signature valid */
        e41_sc_from_u64(&c, 1);
    for (size_t i = 0; i < 160; i++)
        digits[i] = 0;
    size_t count = e41_short_digits(digits, &c, 0, 39, 5, 128, 0);

    e41_sc_decode(&product, k);
    e41_sc_mul(&product, &product, &c);
    if (negative)
        e41_sc_neg(&product, &product);
    count = e41_short_digits(digits + 1, &product, 0, 39, 5, negative ? 0 : 128, count);

    e41_sc_decode(&product, s);
    e41_sc_mul(&product, &product, &c);
    count = e41_short_digits(digits + 2, &product, 0, 20, 6, 0, count);
    return e41_short_digits(digits + 3, &product, 20, 39, 6, 0, count);
}
