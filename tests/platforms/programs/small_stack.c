/* Runs CALL on a stack of STACK_SIZE bytes that has a guard page, and painted memory below that.
 * Prints whether it faulted in the guard page, and how many painted bytes changed. */
#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include HEADER

enum { PAGE = 4096, BELOW = 1 << 20, PAINT = 0xee };
static uint8_t *memory, strings[4096], handler_stack[1 << 16];

static void report(const char *ending) {
    size_t changed = 0;
    for (size_t i = 0; i < BELOW; i++) changed += memory[i] != PAINT;
    printf("%s %zu\n", ending, changed);
    fflush(stdout);
    _exit(0);
}

static void on_fault(int number, siginfo_t *info, void *context) {
    report((size_t)((uint8_t *)info->si_addr - memory - BELOW) < PAGE ? "guard" : "elsewhere");
}

static volatile int status;
static void call(void) { status = CALL; }

int main(void) {
    memory = mmap(0, BELOW + PAGE + STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    memset(memory, PAINT, BELOW);
    mprotect(memory + BELOW, PAGE, PROT_NONE);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, 0);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, 0);

    ucontext_t outer, inner;
    getcontext(&inner);
    inner.uc_stack = (stack_t){.ss_sp = memory + BELOW + PAGE, .ss_size = STACK_SIZE};
    inner.uc_link = &outer;
    makecontext(&inner, call, 0);
    swapcontext(&outer, &inner);
    report("returned");
}
