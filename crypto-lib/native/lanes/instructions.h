// The machine's three instructions. A cell holds one number's limbs in a row, and a register one number in each lane,
// so operands are transposed on their way in and out. The including file has included montgomery.h.

constexpr int LANES = sizeof(Vector) / sizeof(uint64_t);

// Exchanges the lanes of x whose number has the bit `Bit` for those of y whose number lacks it.
template <int Bit, int... Lane>
LANES_INLINE void Exchange(Vector& x, Vector& y, std::integer_sequence<int, Lane...>) {
#ifdef __clang__
  Vector first = __builtin_shufflevector(x, y, (Lane & Bit ? LANES + Lane - Bit : Lane)...);
  y = __builtin_shufflevector(x, y, (Lane & Bit ? LANES + Lane : Lane + Bit)...);
#else
  Vector first = __builtin_shuffle(x, y, Vector{(Lane & Bit ? LANES + Lane - Bit : Lane)...});
  y = __builtin_shuffle(x, y, Vector{(Lane & Bit ? LANES + Lane : Lane + Bit)...});
#endif
  x = first;
}

template <int Bit = 1>
LANES_INLINE void Transpose(Vector (&square)[LANES]) {
  LANES_UNROLL for (int i = 0; i < LANES; i++) {
    if (!(i & Bit)) Exchange<Bit>(square[i], square[i | Bit], std::make_integer_sequence<int, LANES>());
  }
  if constexpr (2 * Bit < LANES) Transpose<2 * Bit>(square);
}

void Gather(uint64_t* to, uint64_t* const* cells, int cellWords) {
  for (int limb = 0; limb < cellWords; limb += LANES) {
    Vector square[LANES];
    LANES_UNROLL for (int i = 0; i < LANES; i++) square[i] = *Vectors(cells[i] + limb);
    Transpose(square);
    LANES_UNROLL for (int i = 0; i < LANES; i++) Vectors(to)[limb + i] = square[i];
  }
}

void Scatter(uint64_t* const* cells, uint64_t* from, int cellWords) {
  for (int limb = 0; limb < cellWords; limb += LANES) {
    Vector square[LANES];
    LANES_UNROLL for (int i = 0; i < LANES; i++) square[i] = Vectors(from)[limb + i];
    Transpose(square);
    LANES_UNROLL for (int i = 0; i < LANES; i++) *Vectors(cells[i] + limb) = square[i];
  }
}

void Multiply(const Registers& at, const Step& step) {
  Gather(at.a, step.a, at.cellWords);
  Gather(at.b, step.b, at.cellWords);
  SumProduct(at);
  Reduce(at);
  Scatter(step.out, at.a, at.cellWords);
}

void Square(const Registers& at, const Step& step, int times) {
  Gather(at.a, step.a, at.cellWords);
  for (int i = 0; i < times; i++) {
    SumSquare(at);
    Reduce(at);
  }
  Scatter(step.out, at.a, at.cellWords);
}

// Takes the cells' words from `first` on, `Width` vectors in each pass over the table, and the rest in narrower passes.
template <int Width>
LANES_INLINE void Scan(uint64_t* out, const uint64_t* table, const uint64_t* masks, int entries, int cellWords,
                       int first) {
  for (; first + Width * LANES <= cellWords; first += Width * LANES) {
    Vector kept[Width] = {};
    for (int entry = 0; entry < entries; entry++) {
      const Vector* part = reinterpret_cast<const Vector*>(table + entry * cellWords + first);
      LANES_UNROLL for (int i = 0; i < Width; i++) kept[i] |= part[i] & masks[entry];
    }
    LANES_UNROLL for (int i = 0; i < Width; i++) Vectors(out + first)[i] = kept[i];
  }
  if constexpr (Width > 1) Scan<Width / 2>(out, table, masks, entries, cellWords, first);
}

void Select(uint64_t* out, const uint64_t* table, const uint64_t* masks, int entries, int cellWords) {
  Scan<8>(out, table, masks, entries, cellWords, 0);
}

constexpr Variant Named(const char* name) {
  return {name, LANES, LIMB_BITS, SIGNED_LIMBS, SPARE_BITS, Prepare, Multiply, Square, Select};
}
