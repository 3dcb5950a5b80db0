// native/lanes/avx512-ifma.cc for any processor: its two instructions are written out as Intel's manual defines them.
#include "lanes/variant.h"

namespace lanes {
namespace {

typedef uint64_t Vector __attribute__((vector_size(64)));

// The instructions ignore all but the low 52 bits of their factors.
inline Vector AddHalf(Vector sum, Vector a, Vector b, int shift) {
  constexpr uint64_t MASK = (uint64_t{1} << 52) - 1;
  for (int lane = 0; lane < 8; lane++) {
    unsigned __int128 product = static_cast<unsigned __int128>(a[lane] & MASK) * (b[lane] & MASK);
    sum[lane] += static_cast<uint64_t>(product >> shift) & MASK;
  }
  return sum;
}

inline Vector AddLow(Vector sum, Vector a, Vector b) { return AddHalf(sum, a, b, 0); }
inline Vector AddHigh(Vector sum, Vector a, Vector b) { return AddHalf(sum, a, b, 52); }

#include "lanes/ifma-limbs.h"
#include "lanes/montgomery.h"
#include "lanes/instructions.h"

}  // namespace

extern const Variant EMULATED_IFMA = Named("emulated-ifma");

}  // namespace lanes
