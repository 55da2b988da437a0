// SPDX-License-Identifier: 0BSD
// Curve1174: byte-level routines that all back ends use.

#include "curve1174_internal.h"

#if defined(__has_attribute)
#if __has_attribute(no_sanitize_address)
__attribute__((no_sanitize_address)) /* its red zones would be left unwiped */
#endif
#endif
CURVE1174_NOINLINE void curve1174_wipe_below(size_t bytes)
{
    /* No memset: the dynamic linker, on its first call, would save registers below this. */
#if CURVE1174_X86_64
    void *junk = __builtin_alloca(bytes);
    __asm__ volatile("rep stosb" : "+D"(junk), "+c"(bytes) : "a"(0) : "memory");
#else
    volatile uint64_t *junk = __builtin_alloca(bytes);
    for (size_t i = 0; i < bytes / 8; i++)
        junk[i] = 0;
#endif
}

int curve1174_all_zero(const uint8_t *string)
{
    uint32_t any = 0;
    for (size_t i = 0; i < CURVE1174_BYTES; i++)
        any |= string[i];
    __asm__("" : "+r"(any)); /* hides the range, so that no compiler makes a branch of it */
    return -(int)((any - 1) >> 31);
}
