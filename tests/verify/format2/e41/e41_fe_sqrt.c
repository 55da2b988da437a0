// SPDX-License-Identifier: 0BSD
// e41: square roots for e41_fe.h, where p - 1 = 2^1*q and q is odd.

#include "e41_fe_internal.h"

E41_HIDDEN void e41_maa_sqrt_power(uint64_t r[1], const uint64_t a[1]);

/* r = a^((q - 1)/2). r is not a. */
E41_PART void e41_fe_sqrt_power(e41_fe *r, const e41_fe *a)
{
    uint64_t on = (uint64_t)e41_fe_backend();
    E41_HIDE(on); /* which rules out a jump table */
#if E41_X86_64
    if (on == E41_FE_ON_maa) {
        e41_maa_sqrt_power(r->opaque, a->opaque);
        return;
    }
#endif
    (void)r, (void)a;
    E41_TRAP();
}

/* v*x^2 = u, if any x does that. x is neither u nor v. */
E41_PART void e41_fe_candidate(e41_fe *x, const e41_fe *u, const e41_fe *v)
{
    e41_fe t, w;
    e41_fe_mul(&t, u, v);
    e41_fe_sqrt_power(&w, &t);
    e41_fe_mul(x, u, &w); /* v*x^2 = u*t^q, and t^q = 1 for a square */
}

E41_PART int e41_fe_sqrt_ratio(e41_fe *r, const e41_fe *u, const e41_fe *v)
{
    static const e41_fe zero = {{0}};
    e41_fe t, x;
    e41_fe_candidate(&x, u, v);
    e41_fe_sqr(&t, &x);
    e41_fe_mul(&t, &t, v);
    int found = e41_fe_equal(&t, u);
    e41_fe_neg(&t, &x);
    e41_fe_select(&x, &x, &t, (uint64_t)e41_fe_is_odd(&x));
    e41_fe_select(r, &zero, &x, (uint64_t)found);
    return found - 1;
}

int e41_fe_sqrt(e41_fe *r, const e41_fe *a)
{
    e41_fe one;
    e41_fe_from_u64(&one, 1);
    return e41_fe_sqrt_ratio(r, a, &one);
}

/* Euler's criterion: a^((p - 1)/2) is -1 for a non-square, and only then. */
int e41_fe_is_square(const e41_fe *a)
{
    e41_fe t, one;
    e41_fe_sqrt_power(&t, a);
    e41_fe_sqr(&t, &t);
    e41_fe_mul(&t, &t, a);
    e41_fe_from_u64(&one, 1);
    e41_fe_add(&t, &t, &one);
    return 1 ^ e41_fe_is_zero(&t);
}
