// SPDX-License-Identifier: 0BSD
// e41: picks a back end for signatures.

#include "e41_internal.h"

void e41_keypair(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed, e41_hash *hash)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        e41_maa_keypair(public_key, secret_key, seed, hash);
    else
        E41_TRAP();
}

void e41_sign(uint8_t *signature, const uint8_t *secret_key, const uint8_t *message, size_t n, e41_hash *hash)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        e41_maa_sign(signature, secret_key, message, n, hash);
    else
        E41_TRAP();
}

int e41_verify(const uint8_t *signature, const uint8_t *public_key, const uint8_t *message, size_t n, e41_hash *hash)
{
    enum e41_backend chosen = e41_choose_single();
    if (chosen == e41_use_maa)
        return e41_maa_verify(signature, public_key, message, n, hash);
    return -1;
}
