/* Steps through each routine of routines.h. At every instruction, the system's unwinder must find
 * the caller and the canaries that it left in the preserved registers. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "canaries.h"

enum { TRAP_FLAG = 0x100 };
#define KEPT(i) ((uint64_t)(-(int64_t)CANARY - (i)))

typedef void function(void);
uint64_t with_canaries(function *f, const uint64_t *arguments);
extern function canaries_return;

static const char *name;
static uintptr_t entry;
static long steps;

static void judge(int unwound, uintptr_t at) {
    steps++;
    if (unwound) return;
    fprintf(stderr, "cannot unwind from %s%+ld\n", name, (long)(at - entry));
    fflush(stderr);
    _Exit(1);
}

#ifdef _WIN64
#include <windows.h>

static LONG WINAPI on_step(EXCEPTION_POINTERS *event) {
    CONTEXT *live = event->ContextRecord, c = *live;
    if (event->ExceptionRecord->ExceptionCode != EXCEPTION_SINGLE_STEP) judge(0, c.Rip);
    live->EFlags &= ~TRAP_FLAG;
    if (c.Rip == (uintptr_t)canaries_return) return EXCEPTION_CONTINUE_EXECUTION;
    live->EFlags |= TRAP_FLAG;

    DWORD64 base, frame;
    void *data;
    RUNTIME_FUNCTION *found = RtlLookupFunctionEntry(c.Rip, &base, NULL);
    if (found) RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, c.Rip, found, &c, &data, &frame, NULL);
    else c.Rip = *(DWORD64 *)c.Rsp; /* a leaf needs no table */
    DWORD64 kept[] = {c.Rbx, c.Rbp, c.R12, c.R13, c.R14, c.R15, c.Rsi, c.Rdi};
    int good = c.Rip == (uintptr_t)canaries_return;
    for (int i = 0; i < 8; i++) good &= kept[i] == KEPT(i);
    for (int n = 6; n < 16; n++) good &= c.FltSave.XmmRegisters[n].Low == CANARY + 16u + n;
    judge(good, live->Rip);
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void watch(void) { AddVectoredExceptionHandler(1, on_step); }

#else
#include <signal.h>
#include <ucontext.h>
#include <unwind.h>

static _Unwind_Reason_Code on_frame(struct _Unwind_Context *frame, void *good) {
    static const int dwarf_numbers[] = {3, 6, 12, 13, 14, 15};
    if (_Unwind_GetIP(frame) != (uintptr_t)canaries_return) return _URC_NO_REASON;
    *(int *)good = 1;
    for (int i = 0; i < 6; i++) *(int *)good &= _Unwind_GetGR(frame, dwarf_numbers[i]) == KEPT(i);
    return _URC_END_OF_STACK;
}

static void on_step(int signal, siginfo_t *info, void *context) {
    greg_t *live = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (live[REG_RIP] == (greg_t)canaries_return) {
        live[REG_EFL] &= ~TRAP_FLAG;
        return;
    }
    int good = 0;
    _Unwind_Backtrace(on_frame, &good);
    judge(good, live[REG_RIP]);
}

static void watch(void) {
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
}
#endif

static _Alignas(32) uint8_t zeros[6][1 << 16];
#define BUFFER(i) (uintptr_t) zeros[i]

#define ROUTINE(symbol, ...)                                  \
    {                                                         \
        extern function symbol;                               \
        name = #symbol, entry = (uintptr_t)symbol, steps = 0; \
        with_canaries(symbol, (uint64_t[6]){__VA_ARGS__});    \
        printf("%s %ld\n", name, steps);                      \
    }

int main(void) {
    watch();
#include "routines.h"
    return 0;
}
