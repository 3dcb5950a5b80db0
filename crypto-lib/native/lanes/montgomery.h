// Montgomery multiplication on all lanes at once: a = a * b / R modulo N, where R = 2^(limbs * LIMB_BITS). Nothing
// crosses lanes, nothing is ever subtracted, and only the number of limbs steers a branch or an address.
// The including file defines `Vector` and a format of limbs.
//
// A product is summed in columns of 64 bits. The reduction then takes the lowest r columns away, as a number q of r
// limbs, and adds q * 2^(-r * LIMB_BITS) modulo N above them. That is the same pass as in the product, and unlike the
// usual quotient digits, the limbs of q do not wait for each other's products.
//
// What a step adds is negligible in the result if more than r columns are still to go after it, so the steps get
// shorter towards the end. N ends in a limb of ones, which makes the inverse for one limb (N + 1) / 2^LIMB_BITS.
// The last step therefore adds at most N to the result, or N / 2 in size with signed limbs.

LANES_INLINE Vector* Vectors(uint64_t* words) { return reinterpret_cast<Vector*>(words); }

// Adds `Rows` multipliers, each a limb further up, times an operand. `open[r]` sums the column r above the current one.
template <int Rows>
struct Pass {
  Vector multipliers[Rows];
  Chain open[Rows];
  Vector carried;

  LANES_INLINE void Close(Vector& column, Chain chain) {
    column += (Vector)chain.low + carried;
    carried = (Vector)chain.high;
  }

  // The first `rows` multipliers meet one limb of the operand, which completes a column.
  LANES_INLINE void Advance(Vector& column, Vector limb, int rows) {
    LANES_UNROLL for (int r = 0; r < Rows; r++) {
      Chain chain = r >= rows      ? open[r]
                    : r < Rows - 1 ? ExtendChain(open[r], multipliers[r], limb)
                                   : StartChain(multipliers[r], limb);
      if (r == 0) Close(column, chain);
      else open[r - 1] = chain;
    }
  }
};

// With `Triangle`, the multipliers are the operand's own first limbs, and each meets only the limbs above itself.
template <bool Triangle, int Rows = ROWS>
LANES_INLINE void AddRows(int rows, Vector* columns, const Vector* multipliers, const Vector* operand, int length) {
  if constexpr (Rows > 1) {
    if (rows < Rows) return AddRows<Triangle, Rows - 1>(rows, columns, multipliers, operand, length);
  }
  Pass<Rows> pass;
  pass.carried = Vector{};
  LANES_UNROLL for (int r = 0; r < Rows; r++) {
    pass.multipliers[r] = multipliers[r];
    pass.open[r] = EmptyChain();
  }
  if constexpr (Triangle) {
    LANES_UNROLL for (int j = 1; j < Rows; j++) pass.Advance(columns[j], operand[j], j);
  }
  for (int j = Triangle ? Rows : 0; j < length; j++) pass.Advance(columns[j], operand[j], Rows);
  LANES_UNROLL for (int r = 0; r < Rows - 1; r++) pass.Close(columns[length + r], pass.open[r]);
  columns[length + Rows - 1] += pass.carried;
}

void SumProduct(const Registers& at) {
  const int n = at.limbs;
  Vector *a = Vectors(at.a), *b = Vectors(at.b), *columns = Vectors(at.columns), *starts = Vectors(at.productStarts);
  for (int i = 0; i < 2 * n; i++) columns[i] = starts[i];
  for (int i = 0; i < n; i += ROWS) AddRows<false>(n - i, columns + i, a + i, b, n);
}

// Products of two different limbs are summed once and then doubled. A doubled limb would not fit IFMA's 52 bits.
void SumSquare(const Registers& at) {
  const int n = at.limbs;
  Vector *a = Vectors(at.a), *columns = Vectors(at.columns), *starts = Vectors(at.squareStarts);
  for (int i = 0; i < 2 * n; i++) columns[i] = Vector{};
  for (int i = 0; i < n; i += ROWS) AddRows<true>(n - i, columns + 2 * i, a + i, a + i, n - i);
  for (int i = 0; i < n; i++) {
    Chain diagonal = StartChain(a[i], a[i]);
    columns[2 * i] += columns[2 * i] + starts[2 * i] + (Vector)diagonal.low;
    columns[2 * i + 1] += columns[2 * i + 1] + starts[2 * i + 1] + (Vector)diagonal.high;
  }
}

constexpr int RowsOfStep(int columnsLeft) {
  return columnsLeft > 2 * ROWS ? ROWS : columnsLeft > 2 ? (columnsLeft - 1) / 2 : 1;
}

LANES_INLINE void AddInverse(const Registers& at, int rows, Vector* columns, const Vector* q) {
  AddRows<false>(rows, columns, q, Vectors(at.inverses[rows - 1].limbs), at.inverses[rows - 1].length);
}

// From the columns into `a`.
void Reduce(const Registers& at) {
  const int n = at.limbs;
  Vector *a = Vectors(at.a), *columns = Vectors(at.columns);
  Vector carry{};
  for (int i = 0; i < n;) {
    const int rows = RowsOfStep(n - i);
    for (int r = 0; r < rows; r++, i++) {
      Vector column = columns[i] + carry;
      a[r] = LowLimb(column);
      carry = column >> LIMB_BITS;
    }
    AddInverse(at, rows, columns + i, a);
  }
  for (int i = 0; i < n; i++) {
    Vector column = columns[n + i] + carry;
    a[i] = LowLimb(column);
    carry = column >> LIMB_BITS;
  }
}

// Chains can add constants to the columns beside their products. The same passes over zeros show how much, and each
// column starts that much lower.
void FindStarts(const Registers& at, void (*sum)(const Registers&), Vector* starts) {
  const int n = at.limbs;
  Vector* columns = Vectors(at.columns);
  sum(at);
  for (int i = 0; i < n;) {
    const int rows = RowsOfStep(n - i);
    i += rows;
    AddInverse(at, rows, columns + i, Vectors(at.a));
  }
  for (int i = 0; i < 2 * n; i++) starts[i] = ColumnOffset(i) - columns[i];
}

void Prepare(const Registers& at) {
  FindStarts(at, SumProduct, Vectors(at.productStarts));
  FindStarts(at, SumSquare, Vectors(at.squareStarts));
}
