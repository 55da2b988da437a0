// SPDX-License-Identifier: 0BSD
// e41: picks a back end for e41_sc_fe.h, and hands it the arithmetic.

#include "e41_sc_fe_internal.h"

/* FIRST is the back end that this build prefers, and CERTAIN says that every CPU runs it. */
#ifdef E41_BACKEND
#define E41_SC_FE_NAMED E41_SC_JOIN(E41_SC_FE_ON_, E41_BACKEND, )
#else
#define E41_SC_FE_NAMED 0
#endif
#if E41_SC_X86_64 && E41_SC_FE_NAMED == E41_SC_FE_ON_maa
#define E41_SC_FE_FIRST E41_SC_FE_ON_maa
#elif E41_SC_X86_64
#define E41_SC_FE_FIRST E41_SC_FE_ON_maa
#else
#define E41_SC_FE_FIRST 0
#endif

#if E41_SC_FE_FIRST == E41_SC_FE_ON_maa && E41_SC_X86_64
#define E41_SC_FE_CERTAIN 1
#else
#define E41_SC_FE_CERTAIN 0
#endif

static int e41_sc_fe_chosen; /* threads that race store the same value */
#define E41_SC_FE_CHOSEN E41_SC_LOAD(e41_sc_fe_chosen)

int e41_sc_fe_choose(int preferred)
{
    int found = 0;
    if (E41_SC_FE_CERTAIN)
        return E41_SC_FE_FIRST;
    if (E41_SC_X86_64 && e41_sc_cpu_has(e41_sc_cpu_x86_64))
        found = E41_SC_FE_ON_maa;
    (void)preferred;
    E41_SC_STORE(e41_sc_fe_chosen, found);
    return found;
}

E41_SC_PART int e41_sc_fe_backend(void)
{
    int found = E41_SC_FE_CERTAIN ? E41_SC_FE_FIRST : E41_SC_FE_CHOSEN;
    return found ? found : e41_sc_fe_choose(E41_SC_FE_FIRST);
}

int e41_sc_supported(void)
{
    return E41_SC_FE_CERTAIN || e41_sc_fe_backend() != 0;
}

#define E41_SC_FE_CALL(backend, call) \
    switch (backend) { \
    case E41_SC_FE_ON_maa: e41_sc_maa_##call; break; \
    default: E41_SC_TRAP(); \
    }

/* The same for a back end that is known only at run time. Hiding it rules out a jump table. */
#define E41_SC_FE_CALL_CHOSEN(call) \
    uint64_t on_ = (uint64_t)e41_sc_fe_backend(); \
    if (on_ == E41_SC_FE_ON_maa) { e41_sc_maa_##call; return; } \
    E41_SC_HIDE(on_); \
    E41_SC_TRAP();

/* One test and a jump to the preferred back end. The rest is out of line, so this needs no frame. */
#define E41_SC_FE_FORWARD(linkage, name, parameters, arguments, call) \
    static E41_SC_NOINLINE void name##_otherwise parameters \
    { \
        E41_SC_FE_CALL_CHOSEN(call) \
    } \
    linkage void name parameters \
    { \
        if (E41_SC_FE_CERTAIN || E41_SC_LIKELY(E41_SC_FE_CHOSEN == E41_SC_FE_FIRST)) \
            E41_SC_FE_CALL(E41_SC_FE_FIRST, call) \
        else \
            name##_otherwise arguments; \
    }

E41_SC_FE_FORWARD(extern, e41_sc_add, (e41_sc *r, const e41_sc *a, const e41_sc *b),
    (r, a, b), add(r->opaque, a->opaque, b->opaque))
E41_SC_FE_FORWARD(extern, e41_sc_sub, (e41_sc *r, const e41_sc *a, const e41_sc *b),
    (r, a, b), sub(r->opaque, a->opaque, b->opaque))
E41_SC_FE_FORWARD(extern, e41_sc_mul, (e41_sc *r, const e41_sc *a, const e41_sc *b),
    (r, a, b), mul(r->opaque, a->opaque, b->opaque))
E41_SC_FE_FORWARD(extern, e41_sc_sqr, (e41_sc *r, const e41_sc *a),
    (r, a), sqr(r->opaque, a->opaque))
E41_SC_FE_FORWARD(extern, e41_sc_neg, (e41_sc *r, const e41_sc *a),
    (r, a), neg(r->opaque, a->opaque))
E41_SC_FE_FORWARD(extern, e41_sc_encode, (uint8_t *s, const e41_sc *a),
    (s, a), to_bytes(s, a->opaque))
E41_SC_FE_FORWARD(extern, e41_sc_fe_from_bytes, (e41_sc *r, const uint8_t *s),
    (r, s), from_bytes(r->opaque, s))

/* These call nothing. They are kept from their callers, so that those count only on the ABI. */
void e41_sc_fe_copy(e41_sc *r, const e41_sc *a)
{
    *r = *a;
}

void e41_sc_fe_clear(e41_sc *r)
{
    uint64_t zero = 0;
    E41_SC_HIDE(zero); /* or gcc aligns a long fill, whose length then depends on its address */
    for (size_t i = 0; i < 1; i++)
        r->opaque[i] = zero;
}

void e41_sc_select(e41_sc *r, const e41_sc *a, const e41_sc *b, uint64_t bit)
{
    e41_sc_fe_blend(r, a, b, bit);
}

void e41_sc_cswap(e41_sc *a, e41_sc *b, uint64_t bit)
{
    uint64_t take = e41_sc_fe_mask(bit), keep = e41_sc_fe_mask(~bit);
    E41_SC_UNROLL(1)
    for (size_t i = 0; i < 1; i++) {
        uint64_t x = a->opaque[i], y = b->opaque[i];
        a->opaque[i] = (x & keep) | (y & take);
        b->opaque[i] = (y & keep) | (x & take);
    }
}
