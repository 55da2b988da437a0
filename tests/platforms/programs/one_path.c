/* Reads a secret, uses it in each way that a curve's library offers, and writes what came of it.
 * It needs no C library, so qemu-user can run it on a small core. The library's prefix is `t`. */
#include "t.h"

#include "bare.h"

enum { SIZE = 2 * T_BYTES + 2 };
static uint8_t secret[SIZE], results[20][SIZE], (*next)[SIZE];

static void use_the_field(void) {
    t_fe a[2], r;
    (*next++)[0] = (uint8_t)t_fe_decode(&a[0], secret);
    t_fe_reduce_bytes_be(&a[1], secret, SIZE);
    t_fe_cswap(&a[0], &a[1], secret[0] & 1);
    t_fe_invert(&r, &a[0]);
    t_fe_encode(*next++, &r);
    t_fe_invert_batch(a, a, 2);
    t_fe_pow(&r, &a[1], secret, 2);
    t_fe_half(&r, &r);
    t_fe_neg(&r, &r);
    t_fe_select(&a[0], &a[0], &r, secret[1] & 2);
    t_fe_encode_be(*next++, &a[0]);
    (*next++)[0] = (uint8_t)(t_fe_sqrt(&r, &a[0]) + 2 * t_fe_equal(&a[0], &a[1]) + 4 * t_fe_is_square(&a[1]));
    t_fe_encode(*next++, &r);
}

#ifdef T_POINT_BYTES
static void hash(uint8_t *digest, const uint8_t *const *parts, const size_t *lengths, size_t count) {
    uint32_t state = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < lengths[i]; j++) state = (state << 7 | state >> 25) + parts[i][j];
    for (size_t i = 0; i < 2 * T_POINT_BYTES; i++) digest[i] = (uint8_t)(state = state << 7 | state >> 25);
}

static void use_the_curve(void) {
    uint8_t *point = *next++, *public_key = *next++, *secret_key = *next++;
    (*next++)[0] = (uint8_t)t_scalarmult_base(point, secret);
    (*next++)[0] = (uint8_t)t_scalarmult(point, secret, point);
    t_keypair(public_key, secret_key, secret, hash);
    t_sign(*next++, secret_key, secret, 3, hash);
    t_group_from_uniform(*next, secret);
    secret[0] = (uint8_t)t_group_scalarmult(*next, secret, *next);
}
#else
static void use_the_curve(void) {
    uint8_t *point = *next++;
    (*next++)[0] = (uint8_t)t_scalarmult_base(point, secret);
    (*next++)[0] = (uint8_t)t_scalarmult(point, secret, point);
    (*next++)[0] = (uint8_t)t_scalarmult_point(secret, secret, point);
}
#endif

int _start(void) {
    system_call(0, secret, SIZE, READ);
    next = results;
#ifdef LEAKY
    for (volatile uint8_t i = secret[0] & 1; i; i--) {}
#endif
    use_the_field();
    use_the_curve();
    system_call(1, results, sizeof results, WRITE);
    system_call(0, 0, 0, EXIT);
    return 0;
}
