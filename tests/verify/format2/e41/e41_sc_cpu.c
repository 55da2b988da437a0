// SPDX-License-Identifier: 0BSD
// e41: finds out what the CPU can do.

#include "e41_sc_internal.h"

#if E41_SC_X86_64
static void e41_sc_cpuid(uint32_t leaf, uint32_t r[4])
{
    __asm__ volatile("cpuid" : "=a"(r[0]), "=b"(r[1]), "=c"(r[2]), "=d"(r[3]) : "a"(leaf), "c"(0));
}

/* Whether the system saves the masks and all 32 registers of 512 bits. macOS shows that in XCR0
 * only once a thread has used them, but its kernel tells. */
#if defined(__APPLE__) && __STDC_HOSTED__
E41_SC_C_LINKAGE int sysctlbyname(const char *, void *, size_t *, void *, size_t);
#endif
static int e41_sc_saves_zmm(uint32_t xcr0)
{
#if defined(__APPLE__) && __STDC_HOSTED__
    int enabled = 0;
    size_t size = sizeof enabled;
    if (sysctlbyname("hw.optional.avx512f", &enabled, &size, NULL, 0) == 0 && enabled)
        return 1;
#endif
    return (xcr0 & 0xe0) == 0xe0;
}

static unsigned e41_sc_cpu_probe(void)
{
    uint32_t vendor[4], basic[4], extended[4] = {0, 0, 0, 0};
    e41_sc_cpuid(0, vendor);
    e41_sc_cpuid(1, basic);
    if (vendor[0] >= 7)
        e41_sc_cpuid(7, extended);

    unsigned found = e41_sc_cpu_known | e41_sc_cpu_x86_64;
    found |= extended[1] >> 8 & 1 ? e41_sc_cpu_bmi2 : 0;
    found |= extended[1] >> 19 & 1 ? e41_sc_cpu_adx : 0;
    if ((basic[2] >> 27 & 3) == 3 && extended[1] >> 5 & 1) { /* OSXSAVE, AVX and AVX2 */
        uint32_t low, high;
        __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
        found |= (low & 6) == 6 ? e41_sc_cpu_avx2 : 0; /* the system saves xmm and ymm */
        if ((low & 6) == 6 && extended[1] >> 16 & 1 && e41_sc_saves_zmm(low)) {
            found |= e41_sc_cpu_avx512f;
            found |= extended[1] >> 17 & 1 ? e41_sc_cpu_avx512dq : 0;
            found |= extended[1] >> 21 & 1 ? e41_sc_cpu_avx512ifma : 0;
        }
    }

    uint32_t family = (basic[0] >> 8 & 15) + (basic[0] >> 20 & 255);
    uint32_t model = (basic[0] >> 4 & 15) | (basic[0] >> 12 & 240);
    if (vendor[1] == 0x756e6547) /* "Genu" */
        return found | e41_sc_cpu_intel;
    if (vendor[1] == 0x68747541 && family >= 0x1a)
        return found | e41_sc_cpu_zen5; /* "Auth", from Zen 5 on */
    if (vendor[1] == 0x68747541 && (family > 0x18 || (family == 0x17 && model >= 0x30)))
        return found | e41_sc_cpu_zen; /* Zen 2 to 4 */
    return found | e41_sc_cpu_zen1; /* and any other CPU, whose vectors may be as narrow */
}
#else
static unsigned e41_sc_cpu_probe(void)
{
    return e41_sc_cpu_known;
}
#endif

/* CPUID is slow, above all in a virtual machine. Threads that race store the same value. */
static unsigned e41_sc_cpu_cache;

int e41_sc_cpu_has(unsigned wanted)
{
#ifdef E41_IFMA_STAND_IN
    if (wanted & e41_sc_cpu_avx512ifma)
        return 1;
#endif
    unsigned found = __atomic_load_n(&e41_sc_cpu_cache, __ATOMIC_RELAXED);
    if (!found) {
        found = e41_sc_cpu_probe();
        __atomic_store_n(&e41_sc_cpu_cache, found, __ATOMIC_RELAXED);
    }
    return (found & wanted) == wanted;
}
