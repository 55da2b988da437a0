/* Calls each function of a library once on a small core, between two calls of `mark`, and writes
 * the stack that it touched. It needs no C library. The library's prefix is `t`. */
#include "t.h"

#include "bare.h"

#ifdef __riscv
#define MOVE "mv"
#else
#define MOVE "mov"
#endif

enum { PAINTED = 8192, PAINT = 0x5a5a5a5a, SIZE = 2 * T_BYTES + 2 };

__attribute__((noinline)) void mark(void) { __asm__ volatile(""); }
void idle(void) {} /* can stand in for the wipe */

static struct {
    char name[24];
    uint32_t depth, stated, words[PAINTED];
} dead;

/* Each call has a function of its own, so that no register that it saves depends on another. */
#define MEASURE(function, stack_bytes, call) \
    static __attribute__((noinline)) void measure_##function(void) { \
        volatile uint32_t *top, *word; \
        __asm__ volatile(MOVE " %0, sp" : "=r"(top)); \
        for (word = top - PAINTED; word < top; word++) *word = PAINT; \
        mark(); \
        call; \
        mark(); \
        for (word = top - PAINTED; word < top && *word == PAINT;) word++; \
        dead.depth = 4 * (uint32_t)(top - word); \
        dead.stated = stack_bytes; \
        for (volatile uint32_t *to = dead.words; word < top;) *to++ = *word++; \
        memset(dead.name, 0, sizeof dead.name); \
        memcpy(dead.name, #function, sizeof #function); \
        system_call(1, &dead, sizeof dead - sizeof dead.words + dead.depth, WRITE); \
    }
#define PLAIN(X, function, ...) X(function, T_STACK_BYTES, t_##function(__VA_ARGS__))
#define CHECKED(X, function, ...) X(function, T_STACK_BYTES, failed |= t_##function(__VA_ARGS__))
#define FIELD(X, function, ...) X(function, T_FE_STACK_BYTES, t_##function(__VA_ARGS__))

static uint8_t secret[SIZE], point[SIZE], out[SIZE];
static t_fe elements[2];
static volatile int failed;

#ifdef T_POINT_BYTES
static uint8_t secret_key[SIZE];
static t_signer signer;
static t_sc scalar;

static void hash(uint8_t *digest, const uint8_t *const *parts, const size_t *lengths, size_t count) {
    uint32_t state = 1;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < lengths[i]; j++) state = 69069 * state + parts[i][j];
    for (size_t i = 0; i < 2 * T_POINT_BYTES; i++) digest[i] = (uint8_t)((state = 69069 * state + 1) >> 24);
}

#define MAIN_CALLS(X) \
    PLAIN(X, keypair, point, secret_key, secret, hash) \
    PLAIN(X, sign, out, secret_key, point, T_BYTES, hash) \
    PLAIN(X, signer_init, &signer, secret, hash) \
    PLAIN(X, signer_sign, out, &signer, point, T_BYTES, hash) \
    CHECKED(X, verify, out, point, point, T_BYTES, hash)
#define CURVE_CALLS(X) \
    CHECKED(X, scalarmult, out, secret, point) \
    CHECKED(X, point_add, out, out, point) \
    PLAIN(X, group_from_uniform, out, secret) \
    CHECKED(X, group_scalarmult, out, secret, out) \
    X(sc_reduce_bytes, T_SC_STACK_BYTES, t_sc_reduce_bytes(&scalar, secret, SIZE)) \
    X(sc_pow, T_SC_STACK_BYTES, t_sc_pow(&scalar, &scalar, secret, 1))
#else
#define MAIN_CALLS(X) \
    CHECKED(X, scalarmult_base, point, secret) \
    CHECKED(X, scalarmult, out, secret, point)
#define CURVE_CALLS(X)
#endif

#ifdef MAIN_ONLY
#define CALLS MAIN_CALLS
#else
#define CALLS(X) \
    MAIN_CALLS(X) \
    CURVE_CALLS(X) \
    CHECKED(X, scalarmult_base_batch, out, secret, 2) \
    FIELD(X, fe_reduce_bytes, &elements[0], secret, SIZE) \
    FIELD(X, fe_invert, &elements[1], &elements[0]) \
    FIELD(X, fe_invert_batch, elements, elements, 2) \
    FIELD(X, fe_pow, &elements[1], &elements[0], secret, 2) \
    FIELD(X, fe_encode_be, out, &elements[1]) \
    X(fe_sqrt, T_FE_STACK_BYTES, t_fe_sqr(elements, elements); failed |= t_fe_sqrt(elements, elements))
#endif

CALLS(MEASURE)

int _start(void) {
    (void)elements;
    system_call(0, secret, SIZE, READ);
#define RUN(function, stack_bytes, call) measure_##function();
    CALLS(RUN)
    system_call(failed, 0, 0, EXIT);
    return 0;
}
