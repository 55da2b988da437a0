/* A caller for the harness: runs the function on a freshly painted stack, then copies that stack
 * to the sixth argument. Its last word says how many bytes lie above the call. */
#include <stdint.h>
#include <string.h>
#include <ucontext.h>

typedef uint64_t word;
typedef word function(word, word, word, word, word, word);

static _Alignas(64) uint8_t stack[STACK_SIZE];
static function *callee;
static const word *arguments;
static word result, above;

static void call(void) {
    above = stack + STACK_SIZE - (uint8_t *)__builtin_frame_address(0);
    result = callee(arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], 0);
}

word on_painted_stack(function *f, const word *a) {
    static ucontext_t outer, inner, first;
    if (!callee) getcontext(&first); /* every call starts from the same registers */
    callee = f, arguments = a, inner = first;
    inner.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    inner.uc_link = &outer;
    memset(stack, PAINT, STACK_SIZE);
    makecontext(&inner, call, 0);
    swapcontext(&outer, &inner);
    memcpy(stack + STACK_SIZE - sizeof above, &above, sizeof above);
    if (a[5]) memcpy((void *)a[5], stack, STACK_SIZE);
    return result;
}
