// SPDX-License-Identifier: 0BSD
// e41: byte-level routines that all back ends use.

#include "e41_internal.h"

#if E41_GNU
/* AddressSanitizer's red zones would be left unwiped, and SafeStack moves arrays to a second stack. */
#ifdef __clang__
#define E41_ON_THE_STACK __attribute__((noinline, no_sanitize("address", "safe-stack")))
#if __has_feature(safe_stack)
#define E41_TWO_STACKS
#endif
#else
#define E41_ON_THE_STACK __attribute__((noinline, no_sanitize_address))
#endif

E41_ON_THE_STACK void e41_probe_stack(size_t bytes)
{
    const size_t stride = 3072; /* with any padding, less than a page */
    uintptr_t top = (uintptr_t)__builtin_frame_address(0), reached = top;
    while (top - reached + stride < bytes) {
        volatile uint8_t *page = (uint8_t *)__builtin_alloca(stride);
        *page = 0;
        reached = (uintptr_t)page;
    }
}

/* No memset: the dynamic linker, on its first call, would save registers below this. */
E41_INLINE void e41_zero_out(void *junk, size_t bytes)
{
#if E41_X86_64
    __asm__ volatile("rep stosb" : "+D"(junk), "+c"(bytes) : "a"(0) : "memory");
#else
    for (size_t i = 0; i < bytes / 8; i++)
        ((volatile uint64_t *)junk)[i] = 0;
#endif
}

#ifdef E41_TWO_STACKS
static E41_NOINLINE void e41_wipe_second_stack(size_t bytes)
{
    volatile uint64_t *junk = (uint64_t *)__builtin_alloca(bytes);
    for (size_t i = bytes / 8; i--;) /* downwards, so as to meet its guard page */
        junk[i] = 0;
}
#endif

E41_ON_THE_STACK void e41_wipe_below(size_t bytes)
{
#ifdef E41_TWO_STACKS
    e41_wipe_second_stack(bytes);
#endif
    e41_zero_out(__builtin_alloca(bytes), bytes);
}
#else
/* Standard C cannot size an array at run time everywhere, so this always takes the most. */
static void e41_wipe_all(void)
{
    volatile uint64_t junk[E41_STACK_BYTES / 8];
    for (size_t i = E41_STACK_BYTES / 8; i--;) /* downwards, so as to meet a guard page */
        junk[i] = 0;
    (void)junk;
}

void e41_wipe_below(size_t bytes)
{
    void (*volatile never_inlined)(void) = e41_wipe_all;
    (void)bytes;
    never_inlined();
}

void e41_probe_stack(size_t bytes)
{
    e41_wipe_below(bytes);
}
#endif

int e41_all_zero(const uint8_t *string)
{
    uint32_t any = 0;
    for (size_t i = 0; i < E41_BYTES; i++)
        any |= string[i];
    E41_HIDE(any); /* hides the range, so that no compiler makes a branch of it */
    return -(int)((any - 1) >> 31);
}
