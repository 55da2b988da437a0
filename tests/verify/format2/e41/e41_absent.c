// SPDX-License-Identifier: 0BSD
// e41: stand-ins for the back ends that a build lacks, so that a call which is guarded by
// _supported() links everywhere. An unguarded call stops the program, as it would on an older CPU.

#include "e41.h"

#if !E41_X86_64
int e41_maa_scalarmult_base(uint8_t *out, const uint8_t *scalar) { (void)out; (void)scalar; E41_TRAP(); }
int e41_maa_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point) { (void)out; (void)scalar; (void)point; E41_TRAP(); }
int e41_maa_point_add(uint8_t *out, const uint8_t *first, const uint8_t *second) { (void)out; (void)first; (void)second; E41_TRAP(); }
int e41_maa_point_negate(uint8_t *out, const uint8_t *point) { (void)out; (void)point; E41_TRAP(); }
int e41_maa_point_decode(uint8_t *x, uint8_t *y, const uint8_t *point) { (void)x; (void)y; (void)point; E41_TRAP(); }
int e41_maa_point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y) { (void)out; (void)x; (void)y; E41_TRAP(); }
int e41_maa_extended_decode(uint64_t p[4], const uint8_t *point) { (void)p; (void)point; E41_TRAP(); }
void e41_maa_extended_encode(uint8_t *out, const uint64_t p[4]) { (void)out; (void)p; E41_TRAP(); }
void e41_maa_extended_negate(uint64_t p[4]) { (void)p; E41_TRAP(); }
void e41_maa_extended_scalarmult(uint64_t r[4], const uint8_t *scalar, const uint64_t p[4]) { (void)r; (void)scalar; (void)p; E41_TRAP(); }
void e41_maa_extended_scalarmult_base(uint64_t r[4], const uint8_t *scalar) { (void)r; (void)scalar; E41_TRAP(); }
int e41_maa_sqrt(uint64_t r[1], const uint64_t a[1]) { (void)r; (void)a; E41_TRAP(); }
int e41_maa_group_check(const uint8_t *element) { (void)element; E41_TRAP(); }
int e41_maa_group_add(uint8_t *out, const uint8_t *a, const uint8_t *b) { (void)out; (void)a; (void)b; E41_TRAP(); }
int e41_maa_group_sub(uint8_t *out, const uint8_t *a, const uint8_t *b) { (void)out; (void)a; (void)b; E41_TRAP(); }
int e41_maa_group_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *element) { (void)out; (void)scalar; (void)element; E41_TRAP(); }
int e41_maa_group_scalarmult_base(uint8_t *out, const uint8_t *scalar) { (void)out; (void)scalar; E41_TRAP(); }
void e41_maa_group_from_uniform(uint8_t *out, const uint8_t *s) { (void)out; (void)s; E41_TRAP(); }
void e41_maa_keypair(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed, e41_hash *hash) { (void)public_key; (void)secret_key; (void)seed; (void)hash; E41_TRAP(); }
void e41_maa_sign(uint8_t *signature, const uint8_t *secret_key, const uint8_t *message, size_t n, e41_hash *hash) { (void)signature; (void)secret_key; (void)message; (void)n; (void)hash; E41_TRAP(); }
int e41_maa_verify(const uint8_t *signature, const uint8_t *public_key, const uint8_t *message, size_t n, e41_hash *hash) { (void)signature; (void)public_key; (void)message; (void)n; (void)hash; E41_TRAP(); }
void e41_maa_mul(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]) { (void)r; (void)a; (void)b; E41_TRAP(); }
void e41_maa_sqr(uint64_t r[1], const uint64_t a[1]) { (void)r; (void)a; E41_TRAP(); }
void e41_maa_nsqr(uint64_t r[1], const uint64_t a[1], size_t n) { (void)r; (void)a; (void)n; E41_TRAP(); }
void e41_maa_add(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]) { (void)r; (void)a; (void)b; E41_TRAP(); }
void e41_maa_sub(uint64_t r[1], const uint64_t a[1], const uint64_t b[1]) { (void)r; (void)a; (void)b; E41_TRAP(); }
void e41_maa_neg(uint64_t r[1], const uint64_t a[1]) { (void)r; (void)a; E41_TRAP(); }
void e41_maa_mul_small(uint64_t r[1], const uint64_t a[1], uint32_t c) { (void)r; (void)a; (void)c; E41_TRAP(); }
void e41_maa_reduce(uint64_t r[1], const uint64_t a[2]) { (void)r; (void)a; E41_TRAP(); }
void e41_maa_cswap(uint64_t a[1], uint64_t b[1], uint64_t bit) { (void)a; (void)b; (void)bit; E41_TRAP(); }
void e41_maa_from_bytes(uint64_t r[1], const uint8_t a[6]) { (void)r; (void)a; E41_TRAP(); }
void e41_maa_to_bytes(uint8_t r[6], const uint64_t a[1]) { (void)r; (void)a; E41_TRAP(); }
void e41_maa_extended_add_mixed(uint64_t p[4], const uint64_t entry[3], uint64_t negate) { (void)p; (void)entry; (void)negate; E41_TRAP(); }
void e41_maa_extended_double(uint64_t p[4]) { (void)p; E41_TRAP(); }
void e41_maa_extended_add(uint64_t p[4], const uint64_t q[4]) { (void)p; (void)q; E41_TRAP(); }
void e41_maa_invert_fermat(uint64_t r[1], const uint64_t a[1]) { (void)r; (void)a; E41_TRAP(); }
void e41_maa_invert(uint64_t r[1], const uint64_t a[1]) { (void)r; (void)a; E41_TRAP(); }
#endif
