// SPDX-License-Identifier: 0BSD
// E-521: byte-level routines that all back ends use.

#include "e521_internal.h"

#if defined(__has_attribute)
#if __has_attribute(no_sanitize_address)
__attribute__((no_sanitize_address)) /* its red zones would be left unwiped */
#endif
#endif
E521_NOINLINE void e521_wipe_below(size_t bytes)
{
    /* No memset: the dynamic linker, on its first call, would save registers below this. */
#if E521_X86_64
    void *junk = __builtin_alloca(bytes);
    __asm__ volatile("rep stosb" : "+D"(junk), "+c"(bytes) : "a"(0) : "memory");
#else
    volatile uint64_t *junk = __builtin_alloca(bytes);
    for (size_t i = 0; i < bytes / 8; i++)
        junk[i] = 0;
#endif
}

int e521_all_zero(const uint8_t *string)
{
    uint32_t any = 0;
    for (size_t i = 0; i < E521_BYTES; i++)
        any |= string[i];
    __asm__("" : "+r"(any)); /* hides the range, so that no compiler makes a branch of it */
    return -(int)((any - 1) >> 31);
}
