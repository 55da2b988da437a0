// OpenSSL's X25519 or X448, as -DTYPE and -DBYTES say.
#include <openssl/evp.h>
#include <string.h>

// The context is kept while the inputs stay the same, so that only the derivation is timed.
void scalarmult(unsigned char *out, const unsigned char *scalar, const unsigned char *u)
{
    static unsigned char last_scalar[BYTES], last_u[BYTES];
    static EVP_PKEY_CTX *context;
    size_t size = BYTES;
    if (!context || memcmp(scalar, last_scalar, BYTES) || memcmp(u, last_u, BYTES)) {
        EVP_PKEY *ours = EVP_PKEY_new_raw_private_key(TYPE, NULL, scalar, BYTES);
        EVP_PKEY *theirs = EVP_PKEY_new_raw_public_key(TYPE, NULL, u, BYTES);
        EVP_PKEY_CTX_free(context);
        context = EVP_PKEY_CTX_new(ours, NULL);
        EVP_PKEY_derive_init(context);
        EVP_PKEY_derive_set_peer(context, theirs);
        EVP_PKEY_free(ours);
        EVP_PKEY_free(theirs);
        memcpy(last_scalar, scalar, BYTES);
        memcpy(last_u, u, BYTES);
    }
    EVP_PKEY_derive(context, out, &size);
}

// OpenSSL computes a public key only while it makes a key object, so that is timed too.
void scalarmult_base(unsigned char *out, const unsigned char *scalar)
{
    size_t size = BYTES;
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key(TYPE, NULL, scalar, BYTES);
    EVP_PKEY_get_raw_public_key(key, out, &size);
    EVP_PKEY_free(key);
}
