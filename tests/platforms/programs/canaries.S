/* uint64_t with_canaries(function *f, const uint64_t arguments[6])
 *
 * Calls f with a canary in every register that it must preserve, and executes ud2 if one changes.
 * CALL_WIN64 calls f by the Win64 ABI. SINGLE_STEP sets the trap flag for the length of the call. */
    .intel_syntax noprefix
#include "canaries.h"

#if defined(_WIN64) || defined(CALL_WIN64)
#define KEPT rbx, rbp, r12, r13, r14, r15, rsi, rdi
#define VECTORS 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#else
#define KEPT rbx, rbp, r12, r13, r14, r15
#endif

    .text
    .globl with_canaries, canaries_return
with_canaries:
    .irp register, rbx, rbp, r12, r13, r14, r15, rsi, rdi
    push \register
    .endr
    sub rsp, 232                /* shadow space, two arguments, a canary, padding, ten vectors */
    .irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movups [rsp + 64 + 16*(\n - 6)], xmm\n
    .endr
#ifdef _WIN64
    mov r11, rcx
    mov r10, rdx
#else
    mov r11, rdi
    mov r10, rsi
#endif
#ifdef VECTORS
    mov rcx, [r10]
    mov rdx, [r10 + 8]
    mov r8, [r10 + 16]
    mov r9, [r10 + 24]
    movups xmm0, [r10 + 32]
    movups [rsp + 32], xmm0
    .irp n, VECTORS
    mov eax, CANARY + 16 + \n
    movq xmm\n, rax
    punpcklqdq xmm\n, xmm\n
    .endr
#else
    mov rdi, [r10]
    mov rsi, [r10 + 8]
    mov rdx, [r10 + 16]
    mov rcx, [r10 + 24]
    mov r8, [r10 + 32]
    mov r9, [r10 + 40]
#endif
    mov qword ptr [rsp + 48], CANARY
    mov rax, -CANARY            /* negative, so that the upper halves count too */
    .irp register, KEPT
    mov \register, rax
    dec rax
    .endr

#ifdef SINGLE_STEP
    pushfq
    or qword ptr [rsp], 0x100
    popfq
#endif
    call r11
canaries_return:                /* the trap handler stops stepping here */

    cmp qword ptr [rsp + 48], CANARY
    jne .Lchanged
    mov r10, -CANARY
    .irp register, KEPT
    cmp \register, r10
    jne .Lchanged
    dec r10
    .endr
#ifdef VECTORS
    .irp n, VECTORS
    movups [rsp], xmm\n
    cmp qword ptr [rsp], CANARY + 16 + \n
    jne .Lchanged
    cmp qword ptr [rsp + 8], CANARY + 16 + \n
    jne .Lchanged
    .endr
#endif
    .irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movups xmm\n, [rsp + 64 + 16*(\n - 6)]
    .endr
    add rsp, 232
    .irp register, rdi, rsi, r15, r14, r13, r12, rbp, rbx
    pop \register
    .endr
    ret
.Lchanged:
    ud2

#ifdef __ELF__
    .section .note.GNU-stack, "", @progbits
#endif
