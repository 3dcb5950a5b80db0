// Signed limbs of 50 bits, held as doubles. src/kernels/wasm/fma.ts has the argument for why the sums are exact.
// The including file defines `Vector`, `Doubles` and `Fma`.
//
// No product is written with `*`, so a compiler has nothing to contract, and its setting for that changes nothing.

constexpr int LIMB_BITS = 50;
constexpr bool SIGNED_LIMBS = true;
// Operands below 0.6 N in size give a result below 0.36 N / 4 + 0.51 N.
constexpr int SPARE_BITS = 2;

constexpr double HIGH = 0x3p101, LOW = 0x3p51;
// Keeps every column positive, since AVX2 has no arithmetic shift of 64 bits.
constexpr uint64_t LIFT = uint64_t{1} << 62;
// Added to a column and taken from its limb, which makes the shift round to the nearest.
constexpr uint64_t HALF = uint64_t{1} << (LIMB_BITS - 1);

constexpr uint64_t ColumnOffset(int column) { return LIFT + HALF - (column == 0 ? 0 : LIFT >> LIMB_BITS); }

// The sum of up to four products. As bit patterns, `low` and `high` are each a constant plus their part of it.
struct Chain {
  Doubles low, high;
};

LANES_INLINE Chain EmptyChain() { return {Doubles{} + LOW, Doubles{} + HIGH}; }

LANES_INLINE Chain StartChain(Vector a, Vector b) {
  Doubles high = Fma((Doubles)a, (Doubles)b, Doubles{} + HIGH);
  return {Fma((Doubles)a, (Doubles)b, (HIGH + LOW) - high), high};
}

LANES_INLINE Chain ExtendChain(Chain chain, Vector a, Vector b) {
  Doubles high = Fma((Doubles)a, (Doubles)b, chain.high);
  return {chain.low + Fma((Doubles)a, (Doubles)b, chain.high - high), high};
}

LANES_INLINE Vector LowLimb(Vector column) {
  // An integer below 2^52, under the exponent of 2^52, is that much above 2^52.
  Vector raised = (column & (2 * HALF - 1)) | (Vector)(Doubles{} + 0x1p52);
  return (Vector)((Doubles)raised - (0x1p52 + HALF));
}
