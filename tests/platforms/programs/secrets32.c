/* Under valgrind: counts the branches and addresses that depend on a secret. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "curve25519.h"

int main(void) {
    static volatile uint8_t sink[2];
    uint8_t secret[32] = {1, 2, 3}, out[32];
    curve25519_fe a, r;
    unsigned before = VALGRIND_COUNT_ERRORS;
    VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret);
    sink[1] = (uint8_t)curve25519_scalarmult_base(out, secret);
    sink[1] = (uint8_t)curve25519_scalarmult(out, secret, out);
    sink[1] = (uint8_t)curve25519_fe_decode(&a, secret);
    curve25519_fe_invert(&r, &a);
    curve25519_fe_pow(&r, &r, secret, 2);
    curve25519_fe_cswap(&a, &r, secret[0] & 1);
    sink[1] = (uint8_t)curve25519_fe_sqrt(&r, &a);
    curve25519_fe_encode(out, &r);
    unsigned found = VALGRIND_COUNT_ERRORS - before;
    sink[0] = sink[secret[0] & 1]; /* which must be seen */
    printf("%u %u\n", found, VALGRIND_COUNT_ERRORS - before - found);
    return 0;
}
