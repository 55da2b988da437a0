// SPDX-License-Identifier: 0BSD
// e41: inversion for e41_sc_fe.h.

#include "e41_sc_fe_internal.h"

E41_SC_PART void e41_sc_invert(e41_sc *r, const e41_sc *a)
{
    uint8_t s[E41_SC_BYTES];
    e41_sc_encode(s, a);
    e41_sc_divsteps_invert(s, s);
    e41_sc_fe_from_bytes(r, s);
}

/* Montgomery's trick. `all` is the product of the elements so far, but for those that are zero. */
E41_SC_PART void e41_sc_fe_gather(e41_sc *all, e41_sc *before, uint8_t *is_zero, const e41_sc *a)
{
    e41_sc product;
    *before = *all;
    *is_zero = (uint8_t)e41_sc_is_zero(a);
    e41_sc_mul(&product, all, a);
    e41_sc_select(all, &product, all, *is_zero);
}

/* On the way back, `all` is the inverse of that product. */
E41_SC_PART void e41_sc_fe_scatter(e41_sc *all, e41_sc *r, const e41_sc *before, const uint8_t *is_zero, const e41_sc *a)
{
    static const e41_sc zero = {{0}};
    e41_sc product, inverse;
    e41_sc_mul(&product, all, a);
    e41_sc_mul(&inverse, all, before);
    e41_sc_select(all, &product, all, *is_zero);
    e41_sc_select(r, &inverse, &zero, *is_zero);
}

/* Up to 384 elements, whose running products fit on the stack. */
E41_SC_PART void e41_sc_fe_invert_block(e41_sc *r, const e41_sc *a, size_t n)
{
    e41_sc all, before[384];
    uint8_t is_zero[384];
    size_t i = 0;
    e41_sc_from_u64(&all, 1);
    for (; n; n--, i++) {
        E41_SC_HIDE(n);
        e41_sc_fe_gather(&all, &before[i], &is_zero[i], &a[i]);
    }
    e41_sc_invert(&all, &all);
    while (i) {
        i--;
        E41_SC_HIDE(i);
        e41_sc_fe_scatter(&all, &r[i], &before[i], &is_zero[i], &a[i]);
    }
}

void e41_sc_invert_batch(e41_sc *r, const e41_sc *a, size_t n)
{
    for (; n > 384; r += 384, a += 384) {
        n -= 384;
        E41_SC_HIDE(n);
        e41_sc_fe_invert_block(r, a, 384);
    }
    e41_sc_fe_invert_block(r, a, n);
}
