/* A caller for the harness: traps if the function leaves the upper half of a ymm register in use,
 * which would slow its caller's SSE code. */
#include <stdint.h>

typedef uint64_t word;
typedef word function(word, word, word, word, word, word);

word watching_upper_halves(function *f, const word *a) {
    word upper[32];
    __asm__ volatile("vzeroupper" ::: "memory");
    word result = f(a[0], a[1], a[2], a[3], a[4], a[5]);
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "vextractf128 $1, %%ymm\\n, 16 * \\n(%0)\n"
                     ".endr" : : "r"(upper) : "memory");
    for (int i = 0; i < 32; i++)
        if (upper[i]) __builtin_trap();
    return result;
}
