// SPDX-License-Identifier: 0BSD
// e41: tells MemorySanitizer what the assembly wrote, which it cannot see.

#include <stddef.h>
#include <stdint.h>

#include "e41_sc_config.h"

#ifdef E41_SC_MSAN
#include <sanitizer/msan_interface.h>

/* The labels keep these apart from the headers' declarations, whose pointers have types. */
#define E41_SC_WRAP(name, parameters, arguments, marks) \
    void name##_bare parameters __asm__(#name); \
    void name##_wrapper parameters __asm__(#name "_msan"); \
    void name##_wrapper parameters { name##_bare arguments; marks }

E41_SC_BEGIN_API
#if E41_SC_X86_64
E41_SC_WRAP(e41_sc_maa_mul, (void *r, void *a, void *b), (r, a, b),
    __msan_unpoison(r, 8);)
E41_SC_WRAP(e41_sc_maa_sqr, (void *r, void *a), (r, a),
    __msan_unpoison(r, 8);)
E41_SC_WRAP(e41_sc_maa_nsqr, (void *r, void *a, size_t n), (r, a, n),
    __msan_unpoison(r, 8);)
E41_SC_WRAP(e41_sc_maa_add, (void *r, void *a, void *b), (r, a, b),
    __msan_unpoison(r, 8);)
E41_SC_WRAP(e41_sc_maa_sub, (void *r, void *a, void *b), (r, a, b),
    __msan_unpoison(r, 8);)
E41_SC_WRAP(e41_sc_maa_neg, (void *r, void *a), (r, a),
    __msan_unpoison(r, 8);)
E41_SC_WRAP(e41_sc_maa_cswap, (void *a, void *b, uint64_t bit), (a, b, bit),
    __msan_unpoison(a, 8);__msan_unpoison(b, 8);)
E41_SC_WRAP(e41_sc_maa_from_bytes, (void *r, void *a), (r, a),
    __msan_unpoison(r, 8);)
E41_SC_WRAP(e41_sc_maa_to_bytes, (void *r, void *a), (r, a),
    __msan_unpoison(r, 5);)
#endif
E41_SC_END_API
#endif
