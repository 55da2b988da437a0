// STEM's signatures with HASH, as calls whose first argument shows the result. SIZE is that of a key.
#include <stddef.h>
#include <stdint.h>

#define PASTE(a, b) a##_##b
#define JOIN(a, b) PASTE(a, b)

typedef void hash(uint8_t *, const uint8_t *const *, const size_t *, size_t);
hash peer_hash;
void JOIN(STEM, keypair)(uint8_t *, uint8_t *, const uint8_t *, hash *);
void JOIN(STEM, sign)(uint8_t *, const uint8_t *, const uint8_t *, size_t, hash *);
void JOIN(STEM, signer_init)(void *, const uint8_t *, hash *);
void JOIN(STEM, signer_sign)(uint8_t *, const void *, const uint8_t *, size_t, hash *);
int JOIN(STEM, verify)(const uint8_t *, const uint8_t *, const uint8_t *, size_t, hash *);

// model.eddsa.stand_in_hash, for a curve that has no standard hash here.
void stand_in_hash(uint8_t *digest, const uint8_t *const *parts, const size_t *lengths, size_t count)
{
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < lengths[i]; j++)
            state = (state ^ state >> 29 ^ parts[i][j]) * 0x9e3779b97f4a7c15u;
    for (size_t j = 0; j < 2 * SIZE; j++) {
        state = (state ^ state >> 29) * 0x9e3779b97f4a7c15u;
        digest[j] = (uint8_t)(state >> 56);
    }
}

void door_keypair(uint8_t *out, const uint8_t *seed)
{
    JOIN(STEM, keypair)(out, out + SIZE, seed, HASH);
}

void door_sign(uint8_t *out, const uint8_t *secret_key, const uint8_t *message, size_t n)
{
    JOIN(STEM, sign)(out, secret_key, message, n, HASH);
}

void door_signer_sign(uint8_t *out, const uint8_t *seed, const uint8_t *message, size_t n)
{
    static uint8_t signer[3 * SIZE], ready;
    if (!ready)
        JOIN(STEM, signer_init)(signer, seed, HASH);
    ready = 1;
    JOIN(STEM, signer_sign)(out, signer, message, n, HASH);
}

// Each call takes the next of `count` rows of a signature, a key and a message, or the CPU would
// learn the branches by heart.
void door_verify(uint8_t *out, const uint8_t *rows, size_t count, size_t n)
{
    static size_t calls;
    const uint8_t *row = rows + calls++ % count * (3 * SIZE + n);
    *out = JOIN(STEM, verify)(row, row + 2 * SIZE, row + 3 * SIZE, n, HASH) == 0;
}
