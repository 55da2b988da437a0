// SPDX-License-Identifier: 0BSD
// e41: picks a back end.

#include "e41_internal.h"

#if !(E41_X86_64)
#if !E41_HAS_INT128
#error "e41 has no back end for this target and compiler; generate it with --backend portable32"
#elif E41_AARCH64
#error "e41 has no back end for this target and compiler; generate it with --backend arm64"
#elif E41_X86_64
#error "e41 has no back end for this target and compiler; generate it with --backend maax --backend portable"
#elif E41_HAS_INT128
#error "e41 has no back end for this target and compiler; generate it with --backend portable"
#endif
#endif

int e41_maa_supported(void)
{
    return E41_X86_64 && e41_cpu_has(e41_cpu_x86_64);
}

/* The back end for n operations. */
static enum e41_backend e41_choose(size_t n)
{
#ifdef E41_BACKEND
    if (E41_JOIN(e41_, E41_BACKEND, _supported)())
        return E41_JOIN(e41_use_, E41_BACKEND, );
#endif
    (void)n;
    if (e41_maa_supported())
        return e41_use_maa;
    return e41_use_none;
}

enum e41_backend e41_choose_single(void)
{
    enum e41_backend chosen = e41_choose(1);
    if (chosen == e41_use_maa)
        return chosen;
    if (e41_maa_supported())
        return e41_use_maa;
    return e41_use_none;
}

/* What a function gives on a CPU that runs no back end. */
static int e41_refuse(uint8_t *out, size_t length)
{
    for (size_t i = 0; i < length; i++)
        out[i] = 0xff;
    return -1;
}

int e41_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    switch (e41_choose_single()) {
    case e41_use_maa:
        return e41_maa_scalarmult(out, scalar, point);
    default:
        (void)scalar, (void)point;
        return e41_refuse(out, E41_POINT_BYTES);
    }
}

int e41_point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    switch (e41_choose_single()) {
    case e41_use_maa:
        return e41_maa_point_add(out, first, second);
    default:
        (void)first, (void)second;
        return e41_refuse(out, E41_POINT_BYTES);
    }
}

int e41_point_negate(uint8_t *out, const uint8_t *point)
{
    switch (e41_choose_single()) {
    case e41_use_maa:
        return e41_maa_point_negate(out, point);
    default:
        (void)point;
        return e41_refuse(out, E41_POINT_BYTES);
    }
}

int e41_point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    switch (e41_choose_single()) {
    case e41_use_maa:
        return e41_maa_point_decode(x, y, point);
    default:
        (void)point;
        return e41_refuse(x, E41_BYTES) | e41_refuse(y, E41_BYTES);
    }
}

int e41_point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    switch (e41_choose_single()) {
    case e41_use_maa:
        return e41_maa_point_encode(out, x, y);
    default:
        (void)x, (void)y;
        return e41_refuse(out, E41_POINT_BYTES);
    }
}

E41_PART int e41_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    switch (e41_choose(1)) {
    case e41_use_maa:
        return e41_maa_scalarmult_base(out, scalar);
    default:
        (void)scalar;
        return e41_refuse(out, E41_POINT_BYTES);
    }
}

int e41_scalarmult_base_batch(uint8_t *out, const uint8_t *scalars, size_t n)
{
    int status = 0;
    for (size_t done = 0, count; done < n; done += count) {
        E41_HIDE(done); /* so the loop has no other counter, and is proved for every n */
        size_t at = done * E41_POINT_BYTES;
        status |= e41_scalarmult_base(out + at, scalars + at);
        count = 1;
    }
    return status;
}
