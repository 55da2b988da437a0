// SPDX-License-Identifier: 0BSD
// e41: the maa back end: signatures.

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

static E41_NOINLINE void e41_maa_keypair_unwiped(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed, e41_hash *hash)
{
    uint8_t kept[6], secret[12], encoded[6];
    uint64_t p[4];

    e41_maa_copy_bytes(kept, seed, 6);
    e41_sign_digest(secret, kept, 6, NULL, 0, hash);
    secret[0] &= 252;
    secret[5] &= 0;
    secret[5] |= 1;
    e41_maa_extended_scalarmult_base(p, secret);
    e41_maa_extended_encode(encoded, p);
    e41_maa_copy_bytes(secret_key, kept, 6);
    e41_maa_copy_bytes(secret_key + 6, encoded, 6);
    e41_maa_copy_bytes(public_key, encoded, 6);
}

void e41_maa_keypair(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed, e41_hash *hash)
{
    e41_probe_stack(E41_MAA_DEPTH(3072, 3072) + E41_SCALARS_DEPTH);
    e41_maa_keypair_unwiped(public_key, secret_key, seed, hash);
    e41_wipe_stack(E41_MAA_DEPTH(3072, 3072) + E41_SCALARS_DEPTH);
}

static E41_NOINLINE void e41_maa_sign_unwiped(uint8_t *signature, const uint8_t *secret_key, const uint8_t *message, size_t n, e41_hash *hash)
{
    uint8_t secret[12], head[6], digest[12], scalar[6], encoded[6], head2[12], scalar2[6];
    uint64_t p[4];

    e41_sign_digest(secret, secret_key, 6, NULL, 0, hash);
    secret[0] &= 252;
    secret[5] &= 0;
    secret[5] |= 1;
    e41_maa_copy_bytes(head, secret + 6, 6);
    e41_sign_digest(digest, head, 6, message, n, hash);
    e41_sign_reduce(scalar, digest);
    e41_maa_extended_scalarmult_base(p, scalar);
    e41_maa_extended_encode(encoded, p);
    e41_maa_copy_bytes(head2, encoded, 6);
    e41_maa_copy_bytes(head2 + 6, secret_key + 6, 6);
    e41_sign_digest(digest, head2, 12, message, n, hash);
    e41_sign_reduce(scalar2, digest);
    e41_sign_respond(signature + 6, scalar, scalar2, secret);
    e41_maa_copy_bytes(signature, encoded, 6);
}

void e41_maa_sign(uint8_t *signature, const uint8_t *secret_key, const uint8_t *message, size_t n, e41_hash *hash)
{
    e41_probe_stack(E41_MAA_DEPTH(3264, 3264) + E41_SCALARS_DEPTH);
    e41_maa_sign_unwiped(signature, secret_key, message, n, hash);
    e41_wipe_stack(E41_MAA_DEPTH(3264, 3264) + E41_SCALARS_DEPTH);
}

/* 1 if the cofactor times p is neutral, else 0. No such multiple has order 2. */
static E41_NOINLINE uint64_t e41_maa_sign_is_small(const uint64_t p[4])
{
    uint64_t q[4];
    uint8_t string[6];
    int status;

    e41_maa_copy(q, p, 4);
    e41_maa_extended_double(q);
    e41_maa_extended_double(q);
    e41_maa_to_bytes(string, q);
    status = e41_all_zero(string);
    return status & 1;
}

/* From P, which is the first: P, 3P, 5P and so on. */
static E41_NOINLINE void e41_maa_sign_odd_multiples(uint64_t *multiples)
{
    uint64_t twice[4];

    e41_maa_copy(twice, multiples, 4);
    e41_maa_extended_double(twice);
    for (size_t i = 1; i < 8; i++) {
        e41_maa_copy(multiples + i * 4, multiples + (i - 1) * 4, 4);
        e41_maa_extended_add(multiples + i * 4, twice);
    }
}

static void e41_maa_sign_negate(uint64_t p[4])
{
    e41_maa_neg(p, p);
    e41_maa_neg(p + 3, p + 3);
}

/* The digit is odd, plus 128 if it is negative. */
static E41_NOINLINE void e41_maa_sign_add_multiple(uint64_t total[4], const uint64_t *multiples, size_t digit)
{
    uint64_t opposite[4];

    if (digit >> 7) {
        e41_maa_copy(opposite, multiples + ((digit & 127) >> 1) * 4, 4);
        e41_maa_sign_negate(opposite);
        e41_maa_extended_add(total, opposite);
    } else {
        e41_maa_extended_add(total, multiples + ((digit & 127) >> 1) * 4);
    }
}

/* The same from affine points. The kernel negates sums, so P - Q is -(-P + Q). */
static void e41_maa_sign_add_entry(uint64_t total[4], const uint64_t *entries, size_t digit)
{
    if (digit >> 7)
        e41_maa_sign_negate(total);
    e41_maa_extended_add_mixed(total, entries + ((digit & 127) >> 1) * 3, digit >> 7);
}

static E41_NOINLINE int e41_maa_verify_unwiped(const uint8_t *signature, const uint8_t *public_key, const uint8_t *message, size_t n, e41_hash *hash)
{
    static const uint64_t low[48] = {0x1ebe89529b3u, 0x13dfd351e23u, 0x18cfd92f3c3u, 0x1ac23b1b4a1u,
        0xe5e137299eu, 0x5dfff72518u, 0x4fb4ea697bu, 0x12617f8c246u, 0x1533b7b95c1u, 0xd364469389u,
        0x230b65149bu, 0x3c155bd48fu, 0x1b5be280d84u, 0x126504ffbc1u, 0xadebb6337fu, 0x14389c5a270u,
        0x1296b5d84a1u, 0x16bf6a954dau, 0x134ed9da213u, 0x2d9c21a889u, 0x97e973f6afu, 0x1705e285b2u,
        0x1db996a2c7au, 0x1061fb8ccf8u, 0x1a0f5a7f8a2u, 0x9d80e58bb9u, 0x189c5834275u,
        0x11baae8e49bu, 0x683660b6b2u, 0x1fb710c460u, 0x992c2d32abu, 0x9a1b4b5c46u, 0x1d8ec480a73u,
        0x1fd1622e274u, 0xb94b556f3cu, 0xcc987e0955u, 0x125d57f12d4u, 0x1419edb3d1fu, 0x46b330051u,
        0x188925ab300u, 0x50937de563u, 0xf4de80d5cau, 0x13a41f02f5au, 0x17f41783ed1u, 0x10527913d5u,
        0xb1e897a064u, 0x16c67744208u, 0x1824278bccu};
    static const uint64_t high[48] = {0x54132508fbu, 0x152c642d64u, 0x379fd8ac41u, 0x1ad098fdb6u,
        0x1ed60313ee8u, 0x94d12a8962u, 0x7cf4127a50u, 0x15d433bb35du, 0x110c8257c34u, 0xf9b7883aau,
        0x1cecfabc078u, 0xe7ac72bbeu, 0x13378359bd6u, 0xf263ceb260u, 0x97443f0942u, 0xfdefaa5b57u,
        0xe3ed8f928au, 0x10cc9411754u, 0x197888d3b60u, 0x1b71bf0b055u, 0x1c0ef4eafe1u,
        0xd79a6aac0fu, 0x1bde38f5103u, 0x604f6f4f58u, 0x98ac32417bu, 0x1d0cd89e634u, 0x8de92eef50u,
        0x1c521c94badu, 0x182197cc0f1u, 0xb447b80260u, 0x14f60f7639du, 0x1942106a7f9u, 0x108565c87u,
        0x3c81997a47u, 0x5dfb90b7d3u, 0x83e42c07e1u, 0xf365fb085bu, 0x97dc9b379fu, 0x7e2e11ef0eu,
        0x114a5c6ca60u, 0x197faf3de35u, 0x1ac98231644u, 0x191426e21f0u, 0x2e72878404u,
        0x1c890bfb551u, 0x16656352f10u, 0x82a1461474u, 0xe9b2da1b86u};
    static const uint64_t start[4] = {0, 1, 1};
    uint64_t rs[32], keys[32], total[4], valid, word;
    int status;
    uint8_t head[12], digest[12], scalar[6], digits[160];
    size_t count;

    status = e41_sign_is_reduced(signature + 6);
    valid = (uint64_t)status + 1;
    status = e41_maa_extended_decode(rs, signature);
    valid &= (uint64_t)status + 1;
    status = e41_maa_extended_decode(keys, public_key);
    valid &= (uint64_t)status + 1;
    word = e41_maa_sign_is_small(keys);
    valid &= word ^ 1;
    e41_maa_copy_bytes(head, signature, 6);
    e41_maa_copy_bytes(head + 6, public_key, 6);
    e41_sign_digest(digest, head, 12, message, n, hash);
    e41_sign_reduce(scalar, digest);

    /* c*(S*B - R - k*A), for a c that makes both c and c*k half as long as l. */
    count = e41_sign_shorten(digits, signature + 6, scalar);
    e41_maa_sign_odd_multiples(rs);
    e41_maa_sign_odd_multiples(keys);
    e41_maa_copy(total, start, 4);
    for (size_t i = count; i--;) {
        e41_maa_extended_double(total);
        if (digits[i * 4])
            e41_maa_sign_add_multiple(total, rs, digits[i * 4]);
        if (digits[i * 4 + 1])
            e41_maa_sign_add_multiple(total, keys, digits[i * 4 + 1]);
        if (digits[i * 4 + 2])
            e41_maa_sign_add_entry(total, low, digits[i * 4 + 2]);
        if (digits[i * 4 + 3])
            e41_maa_sign_add_entry(total, high, digits[i * 4 + 3]);
    }
    word = e41_maa_sign_is_small(total);
    return (int)((valid & word) - 1);
}

int e41_maa_verify(const uint8_t *signature, const uint8_t *public_key, const uint8_t *message, size_t n, e41_hash *hash)
{
    int status;
    e41_probe_stack(E41_MAA_DEPTH(4672, 4672) + E41_SCALARS_DEPTH);
    status = e41_maa_verify_unwiped(signature, public_key, message, n, hash);
    e41_wipe_stack(E41_MAA_DEPTH(4672, 4672) + E41_SCALARS_DEPTH);
    return status;
}

#endif
