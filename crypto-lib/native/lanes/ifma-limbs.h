// Unsigned limbs of 52 bits. The including file defines `Vector`, and `AddLow` and `AddHigh`, which add one half of a
// 104-bit product to a sum. A column gets at most 4 halves for each limb, so it has room for 1,000 limbs.

constexpr int LIMB_BITS = 52;
constexpr bool SIGNED_LIMBS = false;
// Operands below 2 N give a result below 4 N / 8 + 1.01 N.
constexpr int SPARE_BITS = 3;

constexpr uint64_t ColumnOffset(int) { return 0; }

struct Chain {
  Vector low, high;
};

LANES_INLINE Chain EmptyChain() { return {Vector{}, Vector{}}; }

LANES_INLINE Chain ExtendChain(Chain chain, Vector a, Vector b) {
  return {AddLow(chain.low, a, b), AddHigh(chain.high, a, b)};
}

LANES_INLINE Chain StartChain(Vector a, Vector b) { return ExtendChain(EmptyChain(), a, b); }

LANES_INLINE Vector LowLimb(Vector column) { return column & ((uint64_t{1} << LIMB_BITS) - 1); }
