// Four lanes, for x86 processors with AVX2 and FMA.
#ifdef __x86_64__
#include <immintrin.h>

#include "variant.h"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#else
#pragma GCC target("avx2,fma")
#endif

namespace lanes {
namespace {

typedef uint64_t Vector __attribute__((vector_size(32)));
typedef double Doubles __attribute__((vector_size(32)));

LANES_INLINE Doubles Fma(Doubles a, Doubles b, Doubles c) { return _mm256_fmadd_pd(a, b, c); }

#include "fma-limbs.h"
#include "montgomery.h"
#include "instructions.h"

}  // namespace

constexpr Variant AVX2_FMA = Named("avx2-fma");

}  // namespace lanes

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
