/* Calls a curve's functions once each on an ARM core, between two calls of `mark`, and writes the
 * stack that each touched and what each gave. It needs no C library. The library's prefix is `t`. */
#include "t.h"

enum { READ = 3, WRITE = 4, EXIT = 1, PAINTED = 8192, PAINT = 0x5a5a5a5a };
__asm__(".text\n.thumb_func\nsystem_call: push {r7, lr}\n mov r7, r3\n svc 0\n pop {r7, pc}");
void system_call(int first, const void *second, size_t third, int number);

__attribute__((noinline)) void mark(void) { __asm__ volatile(""); }

/* Writes the depth in bytes, and then all of the stack that was touched. */
#define MEASURED(call) \
    do { \
        volatile uint32_t *top, *word; \
        __asm__ volatile("mov %0, sp" : "=r"(top)); \
        for (word = top - PAINTED; word < top; word++) *word = PAINT; \
        mark(); \
        call; \
        mark(); \
        for (word = top - PAINTED; *word == PAINT; word++) {} \
        uint32_t depth = 4 * (uint32_t)(top - word); \
        for (size_t i = 0; i < depth / 4; i++) ((volatile uint32_t *)dead)[i + 1] = word[i]; \
        dead[0] = depth; \
        system_call(1, dead, 4 + depth, WRITE); \
    } while (0)

static uint32_t dead[1 + PAINTED];
static uint8_t secret[T_BYTES + 1];
static int status;

#ifdef T_POINT_BYTES
static uint8_t public_key[T_POINT_BYTES], secret_key[2 * T_POINT_BYTES], signature[2 * T_POINT_BYTES];
static t_signer signer;

static void hash(uint8_t *digest, const uint8_t *const *parts, const size_t *lengths, size_t count) {
    uint32_t state = 1;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < lengths[i]; j++) state = 69069 * state + parts[i][j];
    for (size_t i = 0; i < 2 * T_POINT_BYTES; i++) digest[i] = (uint8_t)((state = 69069 * state + 1) >> 24);
}

static void use_the_curve(void) {
    MEASURED(t_keypair(public_key, secret_key, secret, hash));
    MEASURED(t_sign(signature, secret_key, public_key, 32, hash));
#ifdef SIGNER
    MEASURED(t_signer_init(&signer, secret, hash));
    MEASURED(t_signer_sign(signature, &signer, public_key, 32, hash));
#endif
    MEASURED(status |= t_verify(signature, public_key, public_key, 32, hash));
}
#else
static uint8_t public_key[T_BYTES], shared[T_BYTES];

static void use_the_curve(void) {
    MEASURED(status |= t_scalarmult_base(public_key, secret));
    MEASURED(status |= t_scalarmult(shared, secret, public_key));
}
#endif

int _start(void) {
    system_call(0, secret, sizeof secret, READ);
    use_the_curve();
    system_call(status, 0, 0, EXIT);
    return 0;
}
