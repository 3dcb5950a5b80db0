#pragma once

#include <vector>

#include "variant.h"

namespace lanes {

// The variants that this processor and its operating system can run, fastest first.
inline std::vector<const Variant*> Supported() {
  std::vector<const Variant*> variants;
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512ifma")) variants.push_back(&AVX512_IFMA);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) variants.push_back(&AVX2_FMA);
#elif defined(__aarch64__)
  variants.push_back(&NEON);
#endif
  return variants;
}

}  // namespace lanes
