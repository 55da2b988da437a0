/* Under SafeStack: prints how many bytes of either stack differ after CALL on two secrets. */
#include <stdio.h>
#include <string.h>

#include HEADER

enum { DEPTH = 1 << 17, PAINT = 0xee };
static uint8_t secret[256], out[256], images[2][2][DEPTH];
static volatile int turn;

/* It keeps nothing that differs between turns in a register, which a callee would save. */
static __attribute__((noinline)) void run(void) {
    static volatile uint8_t *tops[2];
    tops[0] = (uint8_t *)__builtin_frame_address(0) - 64;
    tops[1] = __builtin___get_unsafe_stack_ptr();
    for (int i = 0; i < 2 * DEPTH; i++) tops[i / DEPTH][-1 - i % DEPTH] = PAINT;
    static volatile int status;
    status = (CALL);
    for (int i = 0; i < 2 * DEPTH; i++) images[turn & 1][i / DEPTH][i % DEPTH] = tops[i / DEPTH][-1 - i % DEPTH];
}

int main(void) {
    for (turn = 0; turn < 3; turn++) { /* the first call also asks CPUID */
        memset(secret, 37 * turn + 11, sizeof secret);
        run();
    }
    int differ = 0, used = 0;
    for (int i = 0; i < DEPTH; i++) {
        differ += (images[0][0][i] != images[1][0][i]) + (images[0][1][i] != images[1][1][i]);
        used += images[0][1][i] != PAINT;
    }
    printf("%d\n", differ);
    return used == 0;
}
