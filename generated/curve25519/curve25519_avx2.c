// SPDX-License-Identifier: 0BSD
// Curve25519: the functions of the avx2 back end that are built from its kernels.

#include "curve25519_internal.h"

#if CURVE25519_X86_64

enum { LIMBS = 9, WORDS = 4 * LIMBS, BYTES = CURVE25519_BYTES };

/* Four elements: word 4*i + j is limb i of lane j. */
typedef uint64_t vector[WORDS] __attribute__((aligned(32)));

/* Lane j of r = lane j ^ distance of a, which is another array. */
static void exchange(uint64_t *r, const uint64_t *a, size_t distance)
{
    for (size_t i = 0; i < WORDS; i += 4)
        for (size_t j = 0; j < 4; j++)
            r[i + j] = a[i + (j ^ distance)];
}

/* Lane 0 becomes its inverse, or stays zero. If all lanes were equal, they stay equal. */
static void invert_first(uint64_t *a)
{
    uint8_t strings[4 * BYTES];
    curve25519_avx2_to_bytes(strings, a);
    curve25519_divsteps_invert(strings, strings);
    for (size_t j = 1; j < 4; j++)
        __builtin_memcpy(strings + j * BYTES, strings, BYTES);
    curve25519_avx2_from_bytes(a, strings);
}

/* Puts 1 in each lane of a that is zero modulo p, and says in `zero` which lanes those were. */
static void replace_zeros(uint64_t *a, uint64_t zero[4])
{
    vector one = {1, 1, 1, 1};
    uint8_t strings[4 * BYTES];
    curve25519_avx2_to_bytes(strings, a);
    for (size_t j = 0; j < 4; j++)
        zero[j] = (uint64_t)curve25519_all_zero(strings + j * BYTES) & 1;
    curve25519_avx2_cswap(a, one, zero);
}

static void clear_lanes(uint64_t *a, const uint64_t which[4])
{
    vector zero = {0};
    curve25519_avx2_cswap(a, zero, which);
}

/* Inverts four elements, none of them zero, through the inverse of their product. */
static void invert_nonzero(uint64_t *a)
{
    vector neighbour, pair, other_pair;
    exchange(neighbour, a, 1);
    curve25519_avx2_mul(pair, a, neighbour);
    exchange(other_pair, pair, 2);
    curve25519_avx2_mul(a, pair, other_pair);
    invert_first(a);
    curve25519_avx2_mul(a, a, other_pair);
    curve25519_avx2_mul(a, a, neighbour);
}

void curve25519_avx2_invert(uint64_t r[36], const uint64_t a[36])
{
    uint64_t zero[4];
    curve25519_avx2_nsqr(r, a, 0); /* a copy */
    replace_zeros(r, zero);
    invert_nonzero(r);
    clear_lanes(r, zero);
}

CURVE25519_HIDDEN void curve25519_avx2_extended_add_mixed(uint64_t p[36], const uint64_t entry[36], uint64_t negate);
CURVE25519_HIDDEN void curve25519_avx2_extended_double(uint64_t p[36]);
CURVE25519_HIDDEN void curve25519_avx2_from_words(uint64_t r[36], const uint64_t a[16]);

CURVE25519_HIDDEN void curve25519_avx2_ladder_once(uint64_t state[36], const uint64_t x1[9], uint64_t swap);

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 11648 };
#else
enum { STACK_BYTES = 89920 };
#endif

static const uint8_t base_point[BYTES] =
    {0x09};

typedef uint64_t lanes __attribute__((vector_size(32), aligned(8), may_alias));

/* entry = the step's entry that the digit names, as the lanes (e0, e1, dxy, 0). */
static __attribute__((target("avx2"))) void fetch(uint64_t *entry, const struct curve25519_step *step, uint8_t digit)
{
    enum { SIZE = 4 };
    uint64_t words[CURVE25519_ENTRY_WORDS] __attribute__((aligned(32)));
    const lanes first = {UINT64_MAX}, second = {0, UINT64_MAX}, third = {0, 0, UINT64_MAX};
    lanes interleaved[SIZE]; /* by broadcasts: gcc would build other vectors on the stack */
    curve25519_look_up_fastest(words, step->first, step->count, digit);
#pragma GCC unroll 16
    for (size_t i = 0; i < SIZE; i++)
        interleaved[i] = (first & words[i]) | (second & words[SIZE + i]) | (third & words[2 * SIZE + i]);
    curve25519_avx2_from_words(entry, (const uint64_t *)interleaved);
}

/* On the Edwards partner, where u = (1 + y)/(1 - y). The neutral element gives 2/0, which is 0. */
static CURVE25519_NOINLINE void fixed_base(uint8_t *out, const uint8_t *scalar)
{
    uint8_t digits[CURVE25519_ADDITIONS], strings[4 * BYTES];
    vector p = {0, 1, 0, 1}, entry, y, z; /* the lanes of p are (X, Y, T, Z) */

    curve25519_digits(digits, scalar);
    for (size_t i = 0; i < CURVE25519_ADDITIONS; i++) {
        const struct curve25519_step *step = &curve25519_steps[i];
        fetch(entry, step, digits[i]);
        if (step->doubles)
            curve25519_avx2_extended_double(p);
        curve25519_avx2_extended_add_mixed(p, entry, digits[i] >> 7);
    }

    exchange(y, p, 1);
    exchange(z, p, 3);
    curve25519_avx2_add(p, z, y);
    curve25519_avx2_sub(z, z, y);
    invert_first(z);
    curve25519_avx2_mul(p, p, z);
    curve25519_avx2_to_bytes(strings, p);
    __builtin_memcpy(out, strings, BYTES);
}

/* Without u, the base point. Its frame is wiped by the caller, so it must have its own. */
static CURVE25519_NOINLINE void ladder(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    static const uint8_t start[4][BYTES] = {
        {0x01}, {0x00}, {0}, {1}};
    uint8_t swaps[8 * CURVE25519_CLAMPED_BYTES], strings[4 * BYTES];
    uint64_t x1[LIMBS];
    vector state, z;

    /* The lanes (x2, z2, x3, z3) start as the neutral element and (u : 1). */
    curve25519_swaps(swaps, scalar);
    __builtin_memcpy(strings, start, sizeof strings);
    __builtin_memcpy(strings + 2 * BYTES, u ? u : base_point, BYTES);
    curve25519_avx2_from_bytes(state, strings);
    for (size_t i = 0; i < LIMBS; i++)
        x1[i] = state[4 * i + 2];

    /* A doubling alone would leave lanes idle and save nothing, so every bit gets a step. */
    for (size_t i = CURVE25519_BITS; i--;)
        curve25519_avx2_ladder_once(state, x1, swaps[i]);

    /* The last bit is zero, so the result is the point that was doubled. */
    exchange(z, state, 1);
    invert_first(z);
    curve25519_avx2_mul(state, state, z);
    curve25519_avx2_to_bytes(strings, state);
    __builtin_memcpy(out, strings, BYTES);
}

int curve25519_avx2_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    ladder(out, scalar, u);
    curve25519_wipe_stack(STACK_BYTES);
    return curve25519_all_zero(out);
}

int curve25519_avx2_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    fixed_base(out, scalar);
    curve25519_wipe_stack(STACK_BYTES);
    return curve25519_all_zero(out);
}

#endif
