/* Prints what Curve25519's public functions give, so that a mutant can be held to the original. */
#include <stdio.h>
#include <string.h>

#include "curve25519.h"

enum { MOST = 37, SIZE = 32 };
static uint8_t out[MOST * SIZE], scalars[MOST * SIZE], us[MOST * SIZE];

static void show(int status)
{
    printf("%d ", status);
    for (size_t i = 0; i < sizeof out; i++)
        printf("%02x", out[i]);
    memset(out, 0x5a, sizeof out);
}

int main(void)
{
    uint64_t state = 1;
    for (size_t n = 0; n <= MOST; n++) {
        for (size_t i = 0; i < sizeof us; i++) {
            state = state * 6364136223846793005u + 1;
            scalars[i] = n % 7 == 3 ? 0xff : (uint8_t)(state >> 56);
            us[i] = n % 2 && i / SIZE == n / 3 ? 0 : (uint8_t)(state >> 48);
        }
        show(curve25519_scalarmult(out, scalars, us));
        show(curve25519_scalarmult_batch(out, scalars, us, n));
        show(curve25519_scalarmult_base_batch(out, scalars, n));
        show(curve25519_maax_scalarmult(out, scalars, us));
        show(curve25519_maax_scalarmult_base(out, scalars));
        show(curve25519_portable_scalarmult(out, scalars, us));
        show(curve25519_portable_scalarmult_base(out, scalars));
        show(curve25519_avx2_scalarmult(out, scalars, us));
        show(curve25519_avx2_scalarmult_base(out, scalars));
        show(curve25519_avx2_batch_scalarmult_batch(out, scalars, us, n));
        show(curve25519_avx2_batch_scalarmult_base_batch(out, scalars, n));
        memcpy(out, us, sizeof out);
        show(curve25519_avx2_batch_scalarmult_batch(out, scalars, out, n));
    }
    return 0;
}
