// SPDX-License-Identifier: 0BSD
// What this build of e41 has, and how its symbols are linked.
//
// Define these for every file, the assembly too:
//   E41_NO_EXPORT      a shared library exports none of the API, instead of all of it
//   E41_BACKEND=name   dispatch prefers that back end
//   E41_NO_IFMA        leaves out the AVX-512 back ends, as an old assembler needs

#ifndef E41_CONFIG_H
#define E41_CONFIG_H

/* Whether the compiler has the extensions of gcc and clang, and their 128-bit integers. */
#if defined(__GNUC__) || defined(__clang__)
#define E41_GNU 1
#else
#define E41_GNU 0
#endif
#if E41_GNU && defined(__SIZEOF_INT128__)
#define E41_HAS_INT128 1
#else
#define E41_HAS_INT128 0
#endif

/* Whether the x86-64 back ends are part of this build. */
#if E41_GNU && defined(__x86_64__) && !defined(__ILP32__)
#define E41_X86_64 1
#else
#define E41_X86_64 0
#endif

/* Whether the AArch64 back end is. */
#if E41_GNU && defined(__aarch64__) && defined(__LP64__) && defined(__AARCH64EL__) && (defined(__ELF__) || defined(__APPLE__))
#define E41_AARCH64 1
#else
#define E41_AARCH64 0
#endif

/* Whether AVX2 code is. */
#if !E41_X86_64 || !defined(__SSE2__) /* such as with -mgeneral-regs-only */
#define E41_HAS_AVX2 0
#elif defined(__SEH__) && !defined(__clang__) && !defined(__OPTIMIZE__) /* gcc would crash */
#define E41_HAS_AVX2 0
#elif defined(_MSC_VER) && !defined(__AVX2__) && __clang_major__ < 19 /* no intrinsics */
#define E41_HAS_AVX2 0
#else
#define E41_HAS_AVX2 1
#endif

/* Whether AVX-512 IFMA code is. No macro tells an assembler's age, so the compiler's stands for it. */
#if defined(E41_IFMA_STAND_IN)
#define E41_HAS_IFMA 1
#elif !E41_HAS_AVX2 || defined(E41_NO_IFMA)
#define E41_HAS_IFMA 0
#elif defined(_MSC_VER) && !defined(__AVX512IFMA__) && __clang_major__ < 19 /* no intrinsics */
#define E41_HAS_IFMA 0
#elif defined(__clang__) && __clang_major__ >= 10
#define E41_HAS_IFMA 1
#elif !defined(__clang__) && __GNUC__ >= 9 && !defined(__SEH__) /* there gcc misaligns the stack */
#define E41_HAS_IFMA 1
#else
#define E41_HAS_IFMA 0
#endif

#ifdef __cplusplus
#define E41_C_LINKAGE extern "C"
#define E41_C_OPEN extern "C" {
#define E41_C_CLOSE }
#else
#define E41_C_LINKAGE
#define E41_C_OPEN
#define E41_C_CLOSE
#endif

/* An assembler cannot see -fvisibility, so the C does not follow it either. */
#if E41_GNU && (defined(__ELF__) || defined(__APPLE__))
#define E41_HIDDEN E41_C_LINKAGE __attribute__((visibility("hidden")))
#ifdef E41_NO_EXPORT
#define E41_PUBLIC E41_HIDDEN
#define E41_BEGIN_API E41_C_OPEN _Pragma("GCC visibility push(hidden)")
#else
#define E41_PUBLIC E41_C_LINKAGE __attribute__((visibility("default")))
#define E41_BEGIN_API E41_C_OPEN _Pragma("GCC visibility push(default)")
#endif
#define E41_END_API _Pragma("GCC visibility pop") E41_C_CLOSE
#else
#define E41_HIDDEN E41_C_LINKAGE
#define E41_PUBLIC E41_C_LINKAGE
#define E41_BEGIN_API E41_C_OPEN
#define E41_END_API E41_C_CLOSE
#endif

#if E41_GNU
#define E41_INLINE static inline __attribute__((always_inline, unused))
#define E41_NOINLINE __attribute__((noinline))
#define E41_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define E41_PRAGMA(text) _Pragma(#text)
#define E41_UNROLL(times) E41_PRAGMA(GCC unroll times)
#define E41_LIKELY(x) __builtin_expect(x, 1)
#define E41_TRAP() __builtin_trap()
#define E41_COPY(to, from, n) __builtin_memcpy(to, from, n)
#define E41_LOAD(x) __atomic_load_n(&(x), __ATOMIC_RELAXED)
#define E41_STORE(x, value) __atomic_store_n(&(x), value, __ATOMIC_RELAXED)
/* The compiler forgets what it knew of the variable, so it cannot turn a mask into a branch. */
#define E41_HIDE(x) __asm__("" : "+r"(x))
/* A uint64_t variable, from little-endian order or to it. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define E41_LITTLE(x) __builtin_bswap64(x)
#else
#define E41_LITTLE(x) (x)
#endif
#else
#define E41_INLINE static inline
#ifdef _MSC_VER
#define E41_NOINLINE __declspec(noinline)
#else
#define E41_NOINLINE
#endif
#define E41_ALIGNED(bytes)
#define E41_UNROLL(times)
#define E41_LIKELY(x) (x)
#define E41_TRAP() for (;;) *(volatile int *)0 = 0
#define E41_COPY(to, from, n) \
    for (size_t at_ = 0; at_ < (size_t)(n); at_++) ((uint8_t *)(to))[at_] = ((const uint8_t *)(from))[at_]
#define E41_LOAD(x) (*(volatile int *)&(x))
#define E41_STORE(x, value) (E41_LOAD(x) = (value))
#define E41_HIDE(x) do { volatile uint64_t hidden_ = (x); (x) = hidden_; } while (0)
#define E41_BYTE(x, i) ((uint64_t)((const uint8_t *)&(x))[i] << 8 * i)
#define E41_LITTLE(x) \
    (E41_BYTE(x, 0) | E41_BYTE(x, 1) | E41_BYTE(x, 2) | E41_BYTE(x, 3) | \
     E41_BYTE(x, 4) | E41_BYTE(x, 5) | E41_BYTE(x, 6) | E41_BYTE(x, 7))
#endif

/* A function that is proved by itself. Its callers may know no more of it than the ABI says. */
#if E41_GNU && !defined(__clang__) && __GNUC__ >= 8
#define E41_PART __attribute__((noipa))
#else
#define E41_PART E41_NOINLINE
#endif

#if defined(__has_feature) && (E41_X86_64 || E41_AARCH64)
#if __has_feature(memory_sanitizer)
#define E41_MSAN
#include "e41_msan.h"
#endif
#endif

#endif
