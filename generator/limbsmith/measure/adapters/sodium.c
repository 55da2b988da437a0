// libsodium's X25519.
#include <sodium.h>
#include <stdlib.h>

// Until this is called, libsodium does not pick the best code for the CPU.
static __attribute__((constructor)) void start(void)
{
    if (sodium_init() < 0)
        abort();
}

int scalarmult(unsigned char *out, const unsigned char *scalar, const unsigned char *u)
{
    return crypto_scalarmult_curve25519(out, scalar, u);
}

int scalarmult_base(unsigned char *out, const unsigned char *scalar)
{
    return crypto_scalarmult_curve25519_base(out, scalar);
}
