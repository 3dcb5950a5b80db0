// Eight lanes, for x86 processors with AVX-512 IFMA.
#ifdef __x86_64__
#include <immintrin.h>

#include "variant.h"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512ifma"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512ifma")
#endif

namespace lanes {
namespace {

typedef uint64_t Vector __attribute__((vector_size(64)));

LANES_INLINE Vector AddLow(Vector sum, Vector a, Vector b) {
  return (Vector)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

LANES_INLINE Vector AddHigh(Vector sum, Vector a, Vector b) {
  return (Vector)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

#include "ifma-limbs.h"
#include "montgomery.h"
#include "instructions.h"

}  // namespace

constexpr Variant AVX512_IFMA = Named("avx512-ifma");

}  // namespace lanes

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
