// SPDX-License-Identifier: 0BSD
// e41: under MemorySanitizer, calls of assembly go through e41_sc_msan.c.

#if E41_SC_X86_64
#define e41_sc_maa_mul e41_sc_maa_mul_msan
#define e41_sc_maa_sqr e41_sc_maa_sqr_msan
#define e41_sc_maa_nsqr e41_sc_maa_nsqr_msan
#define e41_sc_maa_add e41_sc_maa_add_msan
#define e41_sc_maa_sub e41_sc_maa_sub_msan
#define e41_sc_maa_neg e41_sc_maa_neg_msan
#define e41_sc_maa_cswap e41_sc_maa_cswap_msan
#define e41_sc_maa_from_bytes e41_sc_maa_from_bytes_msan
#define e41_sc_maa_to_bytes e41_sc_maa_to_bytes_msan
#endif
