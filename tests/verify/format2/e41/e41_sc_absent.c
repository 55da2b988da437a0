// SPDX-License-Identifier: 0BSD
// e41: stand-ins for the back ends that a build lacks, so that a call which is guarded by
// _supported() links everywhere. An unguarded call stops the program, as it would on an older CPU.

#include "e41_sc.h"

#if !E41_SC_X86_64
void e41_sc_maa_mul(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]) { (void)r; (void)a; (void)b; E41_SC_TRAP(); }
void e41_sc_maa_sqr(uint64_t r[1], const uint64_t a[1]) { (void)r; (void)a; E41_SC_TRAP(); }
void e41_sc_maa_nsqr(uint64_t r[1], const uint64_t a[1], size_t n) { (void)r; (void)a; (void)n; E41_SC_TRAP(); }
void e41_sc_maa_add(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]) { (void)r; (void)a; (void)b; E41_SC_TRAP(); }
void e41_sc_maa_sub(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]) { (void)r; (void)a; (void)b; E41_SC_TRAP(); }
void e41_sc_maa_neg(uint64_t r[1], const uint64_t a[1]) { (void)r; (void)a; E41_SC_TRAP(); }
void e41_sc_maa_cswap(uint64_t a[1], uint64_t b[1], uint64_t bit) { (void)a; (void)b; (void)bit; E41_SC_TRAP(); }
void e41_sc_maa_from_bytes(uint64_t r[1], const uint8_t a[5]) { (void)r; (void)a; E41_SC_TRAP(); }
void e41_sc_maa_to_bytes(uint8_t r[5], const uint64_t a[1]) { (void)r; (void)a; E41_SC_TRAP(); }
#endif
