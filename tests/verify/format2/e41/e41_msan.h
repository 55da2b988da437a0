// SPDX-License-Identifier: 0BSD
// e41: under MemorySanitizer, calls of assembly go through e41_msan.c.

#if E41_X86_64
#define e41_maa_mul e41_maa_mul_msan
#define e41_maa_sqr e41_maa_sqr_msan
#define e41_maa_nsqr e41_maa_nsqr_msan
#define e41_maa_add e41_maa_add_msan
#define e41_maa_sub e41_maa_sub_msan
#define e41_maa_neg e41_maa_neg_msan
#define e41_maa_mul_small e41_maa_mul_small_msan
#define e41_maa_reduce e41_maa_reduce_msan
#define e41_maa_cswap e41_maa_cswap_msan
#define e41_maa_from_bytes e41_maa_from_bytes_msan
#define e41_maa_to_bytes e41_maa_to_bytes_msan
#define e41_maa_extended_add_mixed e41_maa_extended_add_mixed_msan
#define e41_maa_extended_double e41_maa_extended_double_msan
#define e41_maa_extended_add e41_maa_extended_add_msan
#endif
