// SPDX-License-Identifier: 0BSD
// Curve25519: the functions of the avx2_batch back end that are built from its kernels.

#include "curve25519_internal.h"

#if CURVE25519_X86_64

enum { LIMBS = 9, WORDS = 4 * LIMBS, BYTES = CURVE25519_BYTES };

/* Four elements: word 4*i + j is limb i of lane j. */
typedef uint64_t vector[WORDS] __attribute__((aligned(32)));

/* in each of four lanes, doubles the point (x : z) */
CURVE25519_HIDDEN void curve25519_avx2_batch_ladder_double(uint64_t x[36], uint64_t z[36]);
CURVE25519_NOINLINE void curve25519_avx2_batch_ladder_double(uint64_t x[36], uint64_t z[36])
{
    uint64_t t[4][36];
    curve25519_avx2_batch_add(t[0], x, z); /* s = x + z */
    curve25519_avx2_batch_sub(t[1], x, z); /* t = x - z */
    curve25519_avx2_batch_sqr(t[0], t[0]); /* ss = s^2 */
    curve25519_avx2_batch_sqr(t[1], t[1]); /* tt = t^2 */
    curve25519_avx2_batch_sub(t[2], t[0], t[1]); /* e = ss - tt */
    curve25519_avx2_batch_mul_small(t[3], t[2], 121665u); /* t1 = 121665*e */
    curve25519_avx2_batch_add(t[3], t[0], t[3]); /* f = ss + t1 */
    curve25519_avx2_batch_mul(x, t[0], t[1]); /* x4 = ss*tt */
    curve25519_avx2_batch_mul(z, t[2], t[3]); /* z4 = e*f */
}

/* in each of four lanes, p = 2p; an Edwards point is (X, Y, Z, T), with x = X/Z, y = Y/Z, x*y =
 * T/Z */
CURVE25519_HIDDEN void curve25519_avx2_batch_extended_double(uint64_t p[144]);
CURVE25519_NOINLINE void curve25519_avx2_batch_extended_double(uint64_t p[144])
{
    uint64_t t[5][36];
    curve25519_avx2_batch_sqr(t[0], p); /* xx = x1^2 */
    curve25519_avx2_batch_sqr(t[1], p + 36); /* yy = y1^2 */
    curve25519_avx2_batch_sqr(t[2], p + 72); /* zz = z1^2 */
    curve25519_avx2_batch_add(t[3], p, p + 36); /* t1 = x1 + y1 */
    curve25519_avx2_batch_sqr(t[3], t[3]); /* ss = t1^2 */
    curve25519_avx2_batch_add(t[4], t[0], t[1]); /* h = xx + yy */
    curve25519_avx2_batch_sub(t[1], t[0], t[1]); /* g = xx - yy */
    curve25519_avx2_batch_sub(t[3], t[4], t[3]); /* e = h - ss */
    curve25519_avx2_batch_add(t[2], t[2], t[2]); /* t2 = zz + zz */
    curve25519_avx2_batch_add(t[2], t[1], t[2]); /* f = g + t2 */
    curve25519_avx2_batch_mul(p, t[3], t[2]); /* x3 = e*f */
    curve25519_avx2_batch_mul(p + 36, t[1], t[4]); /* y3 = g*h */
    curve25519_avx2_batch_mul(p + 72, t[2], t[1]); /* z3 = f*g */
    curve25519_avx2_batch_mul(p + 108, t[3], t[4]); /* t3 = e*h */
}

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
    curve25519_avx2_batch_to_bytes(strings, a);
    curve25519_divsteps_invert(strings, strings);
    for (size_t j = 1; j < 4; j++)
        __builtin_memcpy(strings + j * BYTES, strings, BYTES);
    curve25519_avx2_batch_from_bytes(a, strings);
}

/* Puts 1 in each lane of a that is zero modulo p, and says in `zero` which lanes those were. */
static void replace_zeros(uint64_t *a, uint64_t zero[4])
{
    vector one = {1, 1, 1, 1};
    uint8_t strings[4 * BYTES];
    curve25519_avx2_batch_to_bytes(strings, a);
    for (size_t j = 0; j < 4; j++)
        zero[j] = (uint64_t)curve25519_all_zero(strings + j * BYTES) & 1;
    curve25519_avx2_batch_cswap(a, one, zero);
}

static void clear_lanes(uint64_t *a, const uint64_t which[4])
{
    vector zero = {0};
    curve25519_avx2_batch_cswap(a, zero, which);
}

/* Inverts four elements, none of them zero, through the inverse of their product. */
static void invert_nonzero(uint64_t *a)
{
    vector neighbour, pair, other_pair;
    exchange(neighbour, a, 1);
    curve25519_avx2_batch_mul(pair, a, neighbour);
    exchange(other_pair, pair, 2);
    curve25519_avx2_batch_mul(a, pair, other_pair);
    invert_first(a);
    curve25519_avx2_batch_mul(a, a, other_pair);
    curve25519_avx2_batch_mul(a, a, neighbour);
}

void curve25519_avx2_batch_invert(uint64_t r[36], const uint64_t a[36])
{
    uint64_t zero[4];
    curve25519_avx2_batch_nsqr(r, a, 0); /* a copy */
    replace_zeros(r, zero);
    invert_nonzero(r);
    clear_lanes(r, zero);
}

CURVE25519_HIDDEN void curve25519_avx2_batch_extended_add_mixed(uint64_t p[144], const uint64_t entry[108], const uint64_t negate[4]);
CURVE25519_HIDDEN void curve25519_avx2_batch_from_words(uint64_t r[36], const uint64_t a[16]);

CURVE25519_HIDDEN void curve25519_avx2_batch_ladder_once(uint64_t state[144], const uint64_t x1[36], const uint64_t swap[4]);

#ifdef __OPTIMIZE__
enum { STACK_BYTES = 21568 };
#else
enum { STACK_BYTES = 89088 };
#endif

static const uint8_t base_point[BYTES] =
    {0x09};

CURVE25519_HIDDEN void curve25519_avx2_batch_look_up(uint64_t *words, size_t first, size_t count, const uint8_t digits[4]);

typedef uint64_t lanes __attribute__((vector_size(32), aligned(8), may_alias));

/* words[4*i + j] = word i of the entry that digit j names. Every entry is read, once a pass. */
__attribute__((target("avx2"))) void curve25519_avx2_batch_look_up(uint64_t *words, size_t first, size_t count, const uint8_t digits[4])
{
    /* The sums of a pass fit in registers. The last pass may overlap the one before it. */
    enum { ALL = 3 * 4, PASSES = (ALL + 11) / 12, PASS = (ALL + PASSES - 1) / PASSES };
    const lanes places = {0, 8, 16, 24}, zero = {0};
    uint32_t all;
    __builtin_memcpy(&all, digits, 4);
    lanes wanted = (zero + all) >> places & 127;
    for (size_t pass = 0; pass < PASSES; pass++) {
        size_t at = pass + 1 < PASSES ? pass * PASS : ALL - PASS;
        lanes sum[PASS] = {{0}}, position = {0};
        for (size_t i = 0; i < count; i++) {
            const uint64_t *row = curve25519_table[first + i] + at;
            lanes mask = (lanes)(position == wanted);
            __asm__("" : "+x"(mask));
            position += 1;
#pragma GCC unroll 12
            for (size_t j = 0; j < PASS; j++)
                sum[j] |= mask & row[j];
        }
#pragma GCC unroll 12
        for (size_t j = 0; j < PASS; j++)
            ((lanes *)words)[at + j] = sum[j];
    }
    __builtin_ia32_vzeroupper();
}

/* p = scalar times the base point, as (X, Y, Z, T), for the first four of n scalars that lie
 * `size` bytes apart. Spare lanes repeat the first. */
static void walk(uint64_t *p, const uint8_t *scalars, size_t size, size_t n)
{
    uint8_t digits[4][CURVE25519_ADDITIONS], digit[4];
    uint64_t words[3][4 * 4] __attribute__((aligned(32))), negate[4];
    uint64_t entry[3 * WORDS] __attribute__((aligned(32)));

    for (size_t j = 0; j < 4; j++)
        curve25519_digits(digits[j], scalars + (j < n ? j * size : 0));
    for (size_t i = 0; i < 4 * WORDS; i++)
        p[i] = i / 4 == LIMBS || i / 4 == 2 * LIMBS; /* the neutral element */
    for (size_t i = 0; i < CURVE25519_ADDITIONS; i++) {
        const struct curve25519_step *step = &curve25519_steps[i];
        for (size_t j = 0; j < 4; j++) {
            digit[j] = digits[j][i];
            negate[j] = digit[j] >> 7;
        }
        if (step->doubles)
            curve25519_avx2_batch_extended_double(p);
        curve25519_avx2_batch_look_up((uint64_t *)words, step->first, step->count, digit);
        for (size_t j = 0; j < 3; j++)
            curve25519_avx2_batch_from_words(entry + j * WORDS, words[j]);
        curve25519_avx2_batch_extended_add_mixed(p, entry, negate);
    }
}

/* As `ladder` for the base point, on the Edwards partner, where u = (1 + y)/(1 - y). */
static void fixed_base(uint64_t *x, uint64_t *z, const uint8_t *scalars, size_t n)
{
    uint64_t p[4 * WORDS] __attribute__((aligned(32))), *y3 = p + WORDS, *z3 = y3 + WORDS;
    walk(p, scalars, BYTES, n);
    curve25519_avx2_batch_add(x, z3, y3);
    curve25519_avx2_batch_sub(z, z3, y3);
}

enum { GROUPS = 4 }; /* of four operations, that share an inversion */

/* (x : z) = scalar * u for the first four of n operations; spare lanes repeat the first.
 * Without us, the base point. */
static void ladder(uint64_t *x, uint64_t *z, const uint8_t *scalars, const uint8_t *us, size_t n)
{
    uint8_t swaps[4][8 * CURVE25519_CLAMPED_BYTES], strings[4 * BYTES];
    uint64_t state[4 * WORDS] __attribute__((aligned(32))), swap[4];
    uint64_t *x2 = state, *z2 = x2 + WORDS, *x3 = z2 + WORDS, *z3 = x3 + WORDS;
    vector x1;

    for (size_t j = 0; j < 4; j++) {
        size_t at = j < n ? j * BYTES : 0;
        curve25519_swaps(swaps[j], scalars + at);
        __builtin_memcpy(strings + j * BYTES, us ? us + at : base_point, BYTES);
    }
    curve25519_avx2_batch_from_bytes(x1, strings);

    /* The top bit is set, so start from (2P, P). */
    for (size_t i = 0; i < WORDS; i++) {
        x2[i] = x3[i] = x1[i];
        z2[i] = z3[i] = i < 4;
    }
    curve25519_avx2_batch_ladder_double(x2, z2);
    for (size_t i = CURVE25519_BITS - 2;; i--) {
        for (size_t j = 0; j < 4; j++)
            swap[j] = swaps[j][i];
        if (i < CURVE25519_ZERO_BITS)
            break;
        curve25519_avx2_batch_ladder_once(state, x1, swap);
    }

    /* The low bits are zero, so they need only doublings. */
    curve25519_avx2_batch_cswap(x2, x3, swap);
    curve25519_avx2_batch_cswap(z2, z3, swap);
    for (int i = 0; i < CURVE25519_ZERO_BITS; i++)
        curve25519_avx2_batch_ladder_double(x2, z2);
    curve25519_avx2_batch_nsqr(x, x2, 0); /* a copy */
    curve25519_avx2_batch_nsqr(z, z2, 0);
}

/* out = x/z for n operations, 1 to 4*GROUPS, with one inversion. Destroys x and z.
 * A zero z would spoil the whole product, so (x : 0) first becomes (0 : 1). */
static void encode(uint8_t *out, vector *x, vector *z, size_t n)
{
    size_t groups = (n + 3) / 4;
    uint8_t strings[4 * BYTES];
    uint64_t zero[4];
    vector product;

    /* Each x is multiplied by the z before it; then the inverse sheds those after it. */
    for (size_t g = 0; g < groups; g++) {
        replace_zeros(z[g], zero);
        clear_lanes(x[g], zero);
        if (g == 0) {
            curve25519_avx2_batch_nsqr(product, z[g], 0);
        } else {
            curve25519_avx2_batch_mul(x[g], x[g], product);
            curve25519_avx2_batch_mul(product, product, z[g]);
        }
    }
    invert_nonzero(product);
    for (size_t g = groups; g--;) {
        curve25519_avx2_batch_mul(x[g], x[g], product);
        curve25519_avx2_batch_to_bytes(strings, x[g]);
        for (size_t j = 0; j < 4 && 4 * g + j < n; j++) {
            __builtin_memcpy(out + (4 * g + j) * BYTES, strings + j * BYTES, BYTES);
        }
        if (g)
            curve25519_avx2_batch_mul(product, product, z[g]);
    }
}

/* 1 to 4*GROUPS operations. Its frame is wiped by the caller, so it must have its own. */
static CURVE25519_NOINLINE void some(uint8_t *out, const uint8_t *scalars, const uint8_t *us, size_t n)
{
    vector x[GROUPS], z[GROUPS];
    for (size_t done = 0; done < n; done += 4) {
        size_t at = done * BYTES;
        if (us)
            ladder(x[done / 4], z[done / 4], scalars + at, us + at, n - done);
        else
            fixed_base(x[done / 4], z[done / 4], scalars + at, n - done);
    }
    encode(out, x, z, n);
}

int curve25519_avx2_batch_scalarmult_batch(uint8_t *out, const uint8_t *scalars, const uint8_t *us, size_t n)
{
    int status = 0;
    for (size_t done = 0; done < n; done += 4 * GROUPS) {
        size_t at = done * BYTES, left = n - done;
        some(out + at, scalars + at, us ? us + at : NULL, left < 4 * GROUPS ? left : 4 * GROUPS);
    }
    curve25519_wipe_stack(STACK_BYTES);
    for (size_t i = 0; i < n; i++)
        status |= curve25519_all_zero(out + i * BYTES);
    return status;
}

int curve25519_avx2_batch_scalarmult_base_batch(uint8_t *out, const uint8_t *scalars, size_t n)
{
    return curve25519_avx2_batch_scalarmult_batch(out, scalars, NULL, n);
}

int curve25519_avx2_batch_scalarmult4(uint8_t *out, const uint8_t *scalars, const uint8_t *us)
{
    return curve25519_avx2_batch_scalarmult_batch(out, scalars, us, 4);
}

int curve25519_avx2_batch_scalarmult_base4(uint8_t *out, const uint8_t *scalars)
{
    return curve25519_avx2_batch_scalarmult_batch(out, scalars, NULL, 4);
}

#endif
