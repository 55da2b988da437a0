/* The i-th of rbx, rbp, r12, r13, r14, r15, rsi, rdi holds -CANARY - i; xmmN holds CANARY + 16 + N. */
#define CANARY 0x5ca1ab00
