// SPDX-License-Identifier: 0BSD
// Ed448: finds out what the CPU can do, and picks a back end.

#include "ed448_internal.h"

enum { KNOWN = 1, X86_64 = 2, BMI2 = 4, ADX = 8, AVX2 = 16, INTEL = 32, ZEN1 = 64, ZEN = 128 };

#if ED448_X86_64
static void cpuid(uint32_t leaf, uint32_t r[4])
{
    __asm__ volatile("cpuid" : "=a"(r[0]), "=b"(r[1]), "=c"(r[2]), "=d"(r[3]) : "a"(leaf), "c"(0));
}

static unsigned probe(void)
{
    uint32_t vendor[4], basic[4], extended[4] = {0, 0, 0, 0};
    cpuid(0, vendor);
    cpuid(1, basic);
    if (vendor[0] >= 7)
        cpuid(7, extended);

    unsigned found = KNOWN | X86_64;
    found |= extended[1] >> 8 & 1 ? BMI2 : 0;
    found |= extended[1] >> 19 & 1 ? ADX : 0;
    if ((basic[2] >> 27 & 3) == 3 && extended[1] >> 5 & 1) { /* OSXSAVE, AVX and AVX2 */
        uint32_t low, high;
        __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
        found |= (low & 6) == 6 ? AVX2 : 0; /* the system saves the xmm and ymm registers */
    }

    uint32_t family = (basic[0] >> 8 & 15) + (basic[0] >> 20 & 255);
    uint32_t model = (basic[0] >> 4 & 15) | (basic[0] >> 12 & 240);
    if (vendor[1] == 0x756e6547) /* "Genu" */
        return found | INTEL;
    if (vendor[1] == 0x68747541 && (family > 0x18 || (family == 0x17 && model >= 0x30)))
        return found | ZEN; /* "Auth", from Zen 2 on */
    return found | ZEN1;    /* and any other CPU, whose vector units may be as narrow */
}
#else
static unsigned probe(void)
{
    return KNOWN;
}
#endif

/* CPUID is slow, above all in a virtual machine. Threads that race store the same value. */
static int has(unsigned wanted)
{
    static unsigned cache;
    unsigned found = __atomic_load_n(&cache, __ATOMIC_RELAXED);
    if (!found) {
        found = probe();
        __atomic_store_n(&cache, found, __ATOMIC_RELAXED);
    }
    return (found & wanted) == wanted;
}

int ed448_has_avx2(void)
{
    return has(AVX2);
}

int ed448_maax_supported(void)
{
    return has(X86_64 | BMI2 | ADX);
}

int ed448_portable_supported(void)
{
    return 1;
}

enum backend { use_none, use_maax, use_portable };

static enum backend choose(size_t n)
{
#ifdef ED448_BACKEND
#define JOIN(a, b, c) a##b##c
#define NAMED(a, b, c) JOIN(a, b, c)
    if (NAMED(ed448_, ED448_BACKEND, _supported)())
        return NAMED(use_, ED448_BACKEND, );
#endif
    (void)n;
    if (ed448_maax_supported())
        return use_maax;
    if (ed448_portable_supported())
        return use_portable;
    return use_none;
}

static int refuse(uint8_t *out, size_t length)
{
    for (size_t i = 0; i < length; i++)
        out[i] = 0xff;
    return -1;
}

/* The back end for anything but a batch. */
static enum backend single(void)
{
    enum backend chosen = choose(1);
    if (chosen == use_maax || chosen == use_portable)
        return chosen;
    if (ed448_maax_supported())
        return use_maax;
    if (ed448_portable_supported())
        return use_portable;
    return use_none;
}

int ed448_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *point)
{
    switch (single()) {
#if ED448_X86_64
    case use_maax:
        return ed448_maax_scalarmult(out, scalar, point);
#endif
    case use_portable:
        return ed448_portable_scalarmult(out, scalar, point);
    default:
        (void)scalar, (void)point;
        return refuse(out, ED448_POINT_BYTES);
    }
}

int ed448_point_add(uint8_t *out, const uint8_t *first, const uint8_t *second)
{
    switch (single()) {
#if ED448_X86_64
    case use_maax:
        return ed448_maax_point_add(out, first, second);
#endif
    case use_portable:
        return ed448_portable_point_add(out, first, second);
    default:
        (void)first, (void)second;
        return refuse(out, ED448_POINT_BYTES);
    }
}

int ed448_point_negate(uint8_t *out, const uint8_t *point)
{
    switch (single()) {
#if ED448_X86_64
    case use_maax:
        return ed448_maax_point_negate(out, point);
#endif
    case use_portable:
        return ed448_portable_point_negate(out, point);
    default:
        (void)point;
        return refuse(out, ED448_POINT_BYTES);
    }
}

int ed448_point_decode(uint8_t *x, uint8_t *y, const uint8_t *point)
{
    switch (single()) {
#if ED448_X86_64
    case use_maax:
        return ed448_maax_point_decode(x, y, point);
#endif
    case use_portable:
        return ed448_portable_point_decode(x, y, point);
    default:
        (void)point;
        return refuse(x, ED448_BYTES) | refuse(y, ED448_BYTES);
    }
}

int ed448_point_encode(uint8_t *out, const uint8_t *x, const uint8_t *y)
{
    switch (single()) {
#if ED448_X86_64
    case use_maax:
        return ed448_maax_point_encode(out, x, y);
#endif
    case use_portable:
        return ed448_portable_point_encode(out, x, y);
    default:
        (void)x, (void)y;
        return refuse(out, ED448_POINT_BYTES);
    }
}

int ed448_scalarmult_base_batch(uint8_t *out, const uint8_t *scalars, size_t n)
{
    while (n) {
        size_t done = 1;
        switch (choose(n)) {
#if ED448_X86_64
        case use_maax:
            ed448_maax_scalarmult_base(out, scalars);
            break;
#endif
        case use_portable:
            ed448_portable_scalarmult_base(out, scalars);
            break;
        default:
            (void)scalars;
            return refuse(out, n * ED448_POINT_BYTES);
        }
        out += done * ED448_POINT_BYTES;
        scalars += done * ED448_SCALAR_BYTES;
        n -= done;
    }
    return 0;
}

int ed448_scalarmult_base(uint8_t *out, const uint8_t *scalar)
{
    return ed448_scalarmult_base_batch(out, scalar, 1);
}
