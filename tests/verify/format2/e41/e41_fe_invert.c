// SPDX-License-Identifier: 0BSD
// e41: inversion for e41_fe.h.

#include "e41_fe_internal.h"

E41_PART void e41_fe_invert(e41_fe *r, const e41_fe *a)
{
    uint8_t s[E41_BYTES];
    e41_fe_encode(s, a);
    e41_divsteps_invert(s, s);
    e41_fe_from_bytes(r, s);
}

/* Montgomery's trick. `all` is the product of the elements so far, but for those that are zero. */
E41_PART void e41_fe_gather(e41_fe *all, e41_fe *before, uint8_t *is_zero, const e41_fe *a)
{
    e41_fe product;
    *before = *all;
    *is_zero = (uint8_t)e41_fe_is_zero(a);
    e41_fe_mul(&product, all, a);
    e41_fe_select(all, &product, all, *is_zero);
}

/* On the way back, `all` is the inverse of that product. */
E41_PART void e41_fe_scatter(e41_fe *all, e41_fe *r, const e41_fe *before, const uint8_t *is_zero, const e41_fe *a)
{
    static const e41_fe zero = {{0}};
    e41_fe product, inverse;
    e41_fe_mul(&product, all, a);
    e41_fe_mul(&inverse, all, before);
    e41_fe_select(all, &product, all, *is_zero);
    e41_fe_select(r, &inverse, &zero, *is_zero);
}

/* Up to 384 elements, whose running products fit on the stack. */
E41_PART void e41_fe_invert_block(e41_fe *r, const e41_fe *a, size_t n)
{
    e41_fe all, before[384];
    uint8_t is_zero[384];
    size_t i = 0;
    e41_fe_from_u64(&all, 1);
    for (; n; n--, i++) {
        E41_HIDE(n);
        e41_fe_gather(&all, &before[i], &is_zero[i], &a[i]);
    }
    e41_fe_invert(&all, &all);
    while (i) {
        i--;
        E41_HIDE(i);
        e41_fe_scatter(&all, &r[i], &before[i], &is_zero[i], &a[i]);
    }
}

void e41_fe_invert_batch(e41_fe *r, const e41_fe *a, size_t n)
{
    for (; n > 384; r += 384, a += 384) {
        n -= 384;
        E41_HIDE(n);
        e41_fe_invert_block(r, a, 384);
    }
    e41_fe_invert_block(r, a, n);
}
