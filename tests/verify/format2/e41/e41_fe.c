// SPDX-License-Identifier: 0BSD
// e41: picks a back end for e41_fe.h, and hands it the arithmetic.

#include "e41_fe_internal.h"

/* FIRST is the back end that this build prefers, and CERTAIN says that every CPU runs it. */
#ifdef E41_BACKEND
#define E41_FE_NAMED E41_JOIN(E41_FE_ON_, E41_BACKEND, )
#else
#define E41_FE_NAMED 0
#endif
#if E41_X86_64 && E41_FE_NAMED == E41_FE_ON_maa
#define E41_FE_FIRST E41_FE_ON_maa
#elif E41_X86_64
#define E41_FE_FIRST E41_FE_ON_maa
#else
#define E41_FE_FIRST 0
#endif

#if E41_FE_FIRST == E41_FE_ON_maa && E41_X86_64
#define E41_FE_CERTAIN 1
#else
#define E41_FE_CERTAIN 0
#endif

static int e41_fe_chosen; /* threads that race store the same value */
#define E41_FE_CHOSEN E41_LOAD(e41_fe_chosen)

int e41_fe_choose(int preferred)
{
    int found = 0;
    if (E41_FE_CERTAIN)
        return E41_FE_FIRST;
    if (E41_X86_64 && e41_cpu_has(e41_cpu_x86_64))
        found = E41_FE_ON_maa;
    (void)preferred;
    E41_STORE(e41_fe_chosen, found);
    return found;
}

E41_PART int e41_fe_backend(void)
{
    int found = E41_FE_CERTAIN ? E41_FE_FIRST : E41_FE_CHOSEN;
    return found ? found : e41_fe_choose(E41_FE_FIRST);
}

int e41_fe_supported(void)
{
    return E41_FE_CERTAIN || e41_fe_backend() != 0;
}

#define E41_FE_CALL(backend, call) \
    switch (backend) { \
    case E41_FE_ON_maa: e41_maa_##call; break; \
    default: E41_TRAP(); \
    }

/* The same for a back end that is known only at run time. Hiding it rules out a jump table. */
#define E41_FE_CALL_CHOSEN(call) \
    uint64_t on_ = (uint64_t)e41_fe_backend(); \
    if (on_ == E41_FE_ON_maa) { e41_maa_##call; return; } \
    E41_HIDE(on_); \
    E41_TRAP();

/* One test and a jump to the preferred back end. The rest is out of line, so this needs no frame. */
#define E41_FE_FORWARD(linkage, name, parameters, arguments, call) \
    static E41_NOINLINE void name##_otherwise parameters \
    { \
        E41_FE_CALL_CHOSEN(call) \
    } \
    linkage void name parameters \
    { \
        if (E41_FE_CERTAIN || E41_LIKELY(E41_FE_CHOSEN == E41_FE_FIRST)) \
            E41_FE_CALL(E41_FE_FIRST, call) \
        else \
            name##_otherwise arguments; \
    }

E41_FE_FORWARD(extern, e41_fe_add, (e41_fe *r, const e41_fe *a, const e41_fe *b),
    (r, a, b), add(r->opaque, a->opaque, b->opaque))
E41_FE_FORWARD(extern, e41_fe_sub, (e41_fe *r, const e41_fe *a, const e41_fe *b),
    (r, a, b), sub(r->opaque, a->opaque, b->opaque))
E41_FE_FORWARD(extern, e41_fe_mul, (e41_fe *r, const e41_fe *a, const e41_fe *b),
    (r, a, b), mul(r->opaque, a->opaque, b->opaque))
E41_FE_FORWARD(extern, e41_fe_sqr, (e41_fe *r, const e41_fe *a),
    (r, a), sqr(r->opaque, a->opaque))
E41_FE_FORWARD(extern, e41_fe_neg, (e41_fe *r, const e41_fe *a),
    (r, a), neg(r->opaque, a->opaque))
E41_FE_FORWARD(extern, e41_fe_encode, (uint8_t *s, const e41_fe *a),
    (s, a), to_bytes(s, a->opaque))
E41_FE_FORWARD(extern, e41_fe_from_bytes, (e41_fe *r, const uint8_t *s),
    (r, s), from_bytes(r->opaque, s))

/* These call nothing. They are kept from their callers, so that those count only on the ABI. */
void e41_fe_copy(e41_fe *r, const e41_fe *a)
{
    *r = *a;
}

void e41_fe_clear(e41_fe *r)
{
    uint64_t zero = 0;
    E41_HIDE(zero); /* or gcc aligns a long fill, whose length then depends on its address */
    for (size_t i = 0; i < 1; i++)
        r->opaque[i] = zero;
}

void e41_fe_select(e41_fe *r, const e41_fe *a, const e41_fe *b, uint64_t bit)
{
    e41_fe_blend(r, a, b, bit);
}

void e41_fe_cswap(e41_fe *a, e41_fe *b, uint64_t bit)
{
    uint64_t take = e41_fe_mask(bit), keep = e41_fe_mask(~bit);
    E41_UNROLL(1)
    for (size_t i = 0; i < 1; i++) {
        uint64_t x = a->opaque[i], y = b->opaque[i];
        a->opaque[i] = (x & keep) | (y & take);
        b->opaque[i] = (y & keep) | (x & take);
    }
}
