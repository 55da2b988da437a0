// SPDX-License-Identifier: 0BSD
// e41: picks a back end for the group of prime order.

#include "e41_internal.h"

int e41_group_check(const uint8_t *element)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        return e41_maa_group_check(element);
    return -1;
}

int e41_group_add(uint8_t *out, const uint8_t *a, const uint8_t *b)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        return e41_maa_group_add(out, a, b);
    for (size_t i = 0; i < E41_GROUP_BYTES; i++)
        out[i] = 0;
    return -1;
}

int e41_group_sub(uint8_t *out, const uint8_t *a, const uint8_t *b)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        return e41_maa_group_sub(out, a, b);
    for (size_t i = 0; i < E41_GROUP_BYTES; i++)
        out[i] = 0;
    return -1;
}

int e41_group_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *element)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        return e41_maa_group_scalarmult(out, scalar, element);
    for (size_t i = 0; i < E41_GROUP_BYTES; i++)
        out[i] = 0;
    return -1;
}

int e41_group_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        return e41_maa_group_scalarmult_base(out, scalar);
    for (size_t i = 0; i < E41_GROUP_BYTES; i++)
        out[i] = 0;
    return -1;
}

void e41_group_from_uniform(uint8_t *out, const uint8_t *s)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        e41_maa_group_from_uniform(out, s);
    else
        E41_TRAP();
}
