// Two lanes, for 64-bit ARM processors, all of which have NEON.
#ifdef __aarch64__
#include <arm_neon.h>

#include "variant.h"

namespace lanes {
namespace {

typedef uint64_t Vector __attribute__((vector_size(16)));
typedef float64x2_t Doubles;

LANES_INLINE Doubles Fma(Doubles a, Doubles b, Doubles c) { return vfmaq_f64(c, a, b); }

#include "fma-limbs.h"
#include "montgomery.h"
#include "instructions.h"

}  // namespace

constexpr Variant NEON = Named("neon");

}  // namespace lanes
#endif
