// SPDX-License-Identifier: 0BSD
// e41: the maa back end: the functions that are built from its kernels.

#include "e41_sc_maa.h"

#if E41_X86_64

E41_HIDDEN void e41_sc_maa_sqrt_power(uint64_t r[1], const uint64_t a[1]);

/* r = a^((q - 1)/2), where p - 1 = 2^2*q */
E41_NOINLINE void e41_sc_maa_sqrt_power(uint64_t r[1], const uint64_t a[1])
{
    uint64_t t[3][1];
    e41_sc_maa_sqr(t[0], a);
    e41_sc_maa_mul(t[0], t[0], a); /* ones2 = t1*a */
    e41_sc_maa_nsqr(t[1], t[0], 2u);
    e41_sc_maa_mul(t[1], t[1], t[0]); /* ones4 = t2*ones2 */
    e41_sc_maa_sqr(t[1], t[1]);
    e41_sc_maa_mul(t[1], t[1], a); /* ones5 = t3*a */
    e41_sc_maa_nsqr(t[2], t[1], 5u);
    e41_sc_maa_mul(t[1], t[2], t[1]); /* ones10 = t4*ones5 */
    e41_sc_maa_nsqr(t[2], t[1], 10u);
    e41_sc_maa_mul(t[1], t[2], t[1]); /* ones20 = t5*ones10 */
    e41_sc_maa_nsqr(t[1], t[1], 3u);
    e41_sc_maa_mul(t[1], t[1], a);
    e41_sc_maa_nsqr(t[1], t[1], 2u);
    e41_sc_maa_mul(t[1], t[1], a);
    e41_sc_maa_nsqr(t[1], t[1], 5u);
    e41_sc_maa_mul(t[1], t[1], a);
    e41_sc_maa_nsqr(t[1], t[1], 5u);
    e41_sc_maa_mul(t[0], t[1], t[0]);
    e41_sc_maa_sqr(t[0], t[0]);
    e41_sc_maa_mul(r, t[0], a);
}

#endif
