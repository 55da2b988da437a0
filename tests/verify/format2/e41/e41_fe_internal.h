// SPDX-License-Identifier: 0BSD
// e41: which back end holds the elements of e41_fe.h. Not part of the API.

#ifndef E41_FE_INTERNAL_H
#define E41_FE_INTERNAL_H

#include "e41_internal.h"

/* 0 stands for none. */
#define E41_FE_ON_maa 1

/* Settles on `preferred` if the CPU runs it, or else on the fastest that it does, and returns that.
 * Elements that were made before then lose their meaning. */
E41_HIDDEN int e41_fe_choose(int preferred);

/* The back end in use. The first call settles on it. */
E41_HIDDEN int e41_fe_backend(void);

/* r = the low 41 bits of s, which need not be below p. */
E41_HIDDEN void e41_fe_from_bytes(e41_fe *r, const uint8_t *s);

/* Each of these is proved once, and then stands for itself in the proofs of its callers. A function
 * with a length n only calls them, and hides n, so that its loop can be proved by induction. */
E41_HIDDEN void e41_fe_copy(e41_fe *r, const e41_fe *a);
E41_HIDDEN void e41_fe_clear(e41_fe *r);
E41_HIDDEN void e41_fe_append(e41_fe *sum, const uint8_t *s, size_t n);
E41_HIDDEN void e41_fe_append_be(e41_fe *sum, const uint8_t *s, size_t n);
E41_HIDDEN void e41_fe_pow_start(e41_fe *product, e41_fe *powers, const e41_fe *a);
E41_HIDDEN void e41_fe_pow_byte(e41_fe *product, const e41_fe *powers, const uint8_t *e);
E41_HIDDEN void e41_fe_gather(e41_fe *all, e41_fe *before, uint8_t *is_zero, const e41_fe *a);
E41_HIDDEN void e41_fe_scatter(e41_fe *all, e41_fe *r, const e41_fe *before, const uint8_t *is_zero, const e41_fe *a);
E41_HIDDEN void e41_fe_invert_block(e41_fe *r, const e41_fe *a, size_t n);
E41_HIDDEN void e41_fe_sqrt_power(e41_fe *r, const e41_fe *a);
E41_HIDDEN void e41_fe_candidate(e41_fe *x, const e41_fe *u, const e41_fe *v);

/* All ones if the bit is 1. The compiler cannot see that, and so cannot make a branch of it. */
E41_INLINE uint64_t e41_fe_mask(uint64_t bit)
{
    uint64_t mask = 0 - (bit & 1);
    E41_HIDE(mask);
    return mask;
}

E41_INLINE void e41_fe_blend(e41_fe *r, const e41_fe *a, const e41_fe *b, uint64_t bit)
{
    uint64_t take = e41_fe_mask(bit), keep = e41_fe_mask(~bit);
    E41_UNROLL(1)
    for (size_t i = 0; i < 1; i++)
        r->opaque[i] = (a->opaque[i] & keep) | (b->opaque[i] & take);
}

#endif
