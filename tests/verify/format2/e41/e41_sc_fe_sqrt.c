// SPDX-License-Identifier: 0BSD
// e41: square roots for e41_sc_fe.h, where p - 1 = 2^2*q and q is odd.

#include "e41_sc_fe_internal.h"

E41_SC_HIDDEN void e41_sc_maa_sqrt_power(uint64_t r[1], const uint64_t a[1]);

/* r = a^((q - 1)/2). r is not a. */
E41_SC_PART void e41_sc_fe_sqrt_power(e41_sc *r, const e41_sc *a)
{
    uint64_t on = (uint64_t)e41_sc_fe_backend();
    E41_SC_HIDE(on); /* which rules out a jump table */
#if E41_SC_X86_64
    if (on == E41_SC_FE_ON_maa) {
        e41_sc_maa_sqrt_power(r->opaque, a->opaque);
        return;
    }
#endif
    (void)r, (void)a;
    E41_SC_TRAP();
}

/* g(n) has order 2^n, and its square is g(n - 1). These are 1/g(n), for each n that is needed. */
static const struct {
    size_t n;
    uint8_t bytes[E41_SC_BYTES];
} e41_sc_fe_inverse_roots[] = {
    {2,
     {0x56, 0xf3, 0xaf, 0x3f, 0x7d}},
};

/* Divides x by g(n)^e, where e has those bits, the lowest first. */
static void e41_sc_fe_divide(e41_sc *x, size_t n, const uint8_t *bits, size_t count)
{
    e41_sc power, product;
    size_t row = 0;
    while (e41_sc_fe_inverse_roots[row].n != n)
        row++;
    e41_sc_fe_from_bytes(&power, e41_sc_fe_inverse_roots[row].bytes);
    for (size_t i = 0; i < count; i++) {
        if (i)
            e41_sc_sqr(&power, &power);
        e41_sc_mul(&product, x, &power);
        e41_sc_select(x, x, &product, bits[i]);
    }
}

/* The n bits of the e for which h = g(n)^e; h is used up. Finding each half of them in turn takes
 * about 1.5*n*log2(n) products, where Tonelli and Shanks, bit by bit, take n^2/2. */
static E41_SC_NOINLINE void e41_sc_fe_logarithm(uint8_t *bits, e41_sc *h, size_t n, const e41_sc *one)
{
    while (n > 1) {
        size_t low = n / 2;
        e41_sc part = *h;
        for (size_t i = low; i < n; i++)
            e41_sc_sqr(&part, &part);
        e41_sc_fe_logarithm(bits, &part, low, one);
        e41_sc_fe_divide(h, n, bits, low);
        bits += low;
        n -= low;
    }
    bits[0] = (uint8_t)(1 ^ e41_sc_equal(h, one));
}

/* v*x^2 = u, if any x does that. x is neither u nor v. */
E41_SC_PART void e41_sc_fe_candidate(e41_sc *x, const e41_sc *u, const e41_sc *v)
{
    e41_sc t, w;
    e41_sc_mul(&t, u, v);
    e41_sc_fe_sqrt_power(&w, &t);
    e41_sc_mul(x, u, &w); /* v*x^2 = u*t^q */

    /* For a square, t^q = g(1)^e, which is the square of g(2)^e. */
    uint8_t bits[1];
    e41_sc_sqr(&w, &w);
    e41_sc_mul(&t, &t, &w);
    e41_sc_from_u64(&w, 1);
    e41_sc_fe_logarithm(bits, &t, sizeof bits, &w);
    e41_sc_fe_divide(x, 2, bits, sizeof bits);
}

E41_SC_PART int e41_sc_sqrt_ratio(e41_sc *r, const e41_sc *u, const e41_sc *v)
{
    static const e41_sc zero = {{0}};
    e41_sc t, x;
    e41_sc_fe_candidate(&x, u, v);
    e41_sc_sqr(&t, &x);
    e41_sc_mul(&t, &t, v);
    int found = e41_sc_equal(&t, u);
    e41_sc_neg(&t, &x);
    e41_sc_select(&x, &x, &t, (uint64_t)e41_sc_is_odd(&x));
    e41_sc_select(r, &zero, &x, (uint64_t)found);
    return found - 1;
}

int e41_sc_sqrt(e41_sc *r, const e41_sc *a)
{
    e41_sc one;
    e41_sc_from_u64(&one, 1);
    return e41_sc_sqrt_ratio(r, a, &one);
}

/* Euler's criterion: a^((p - 1)/2) is -1 for a non-square, and only then. */
int e41_sc_is_square(const e41_sc *a)
{
    e41_sc t, one;
    e41_sc_fe_sqrt_power(&t, a);
    e41_sc_sqr(&t, &t);
    e41_sc_mul(&t, &t, a);
    for (int i = 0; i < 1; i++)
        e41_sc_sqr(&t, &t);
    e41_sc_from_u64(&one, 1);
    e41_sc_add(&t, &t, &one);
    return 1 ^ e41_sc_is_zero(&t);
}
