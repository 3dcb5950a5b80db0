#include "machine.h"

#include <algorithm>
#include <climits>

#include "limbs.h"

namespace lanes {
namespace {

using Wide = unsigned __int128;

// Up to here the columns cannot overflow.
constexpr int MAX_MODULUS_BITS = 8192;
constexpr int MAX_TABLE_ENTRIES = 128;
constexpr int64_t MAX_CELL_BYTES = int64_t{1} << 31;
// Several times what a variant's functions take.
constexpr size_t STACK_BYTES = 8192;

// A compiler that saw a comparison in arithmetic on masks could turn it into a branch.
uint64_t Opaque(uint64_t word) {
  asm("" : "+r"(word));
  return word;
}

int BitLengthVartime(const Words& number) {
  for (size_t i = number.size(); i-- > 0;) {
    if (number[i] != 0) return 64 * (i + 1) - __builtin_clzll(number[i]);
  }
  return 0;
}

Words FriendlyMultiple(const Variant& variant, Words modulus) {
  // -1 / modulus by Newton's iteration, which doubles the correct bits.
  uint64_t factor = 1;
  for (int bits = 1; bits < variant.limbBits; bits *= 2) factor *= 2 + modulus[0] * factor;
  factor &= LimbMask(variant);
  modulus.push_back(0);
  Wide carry = 0;
  for (uint64_t& word : modulus) {
    carry += static_cast<Wide>(word) * factor;
    word = static_cast<uint64_t>(carry);
    carry >>= 64;
  }
  return modulus;
}

// Takes modulus * 2^shift from the value if that leaves it non-negative, in the same time either way. The value has
// more words than the modulus, and the shift is below 64.
void SubtractUnlessBelow(Words& value, const Words& modulus, int shift) {
  Words difference(value.size());
  uint64_t borrow = 0, shiftedOut = 0;
  for (size_t i = 0; i < value.size(); i++) {
    const Wide shifted = static_cast<Wide>(i < modulus.size() ? modulus[i] : 0) << shift | shiftedOut;
    const Wide word = static_cast<Wide>(value[i]) - static_cast<uint64_t>(shifted) - borrow;
    difference[i] = static_cast<uint64_t>(word);
    borrow = word >> 127;
    shiftedOut = shifted >> 64;
  }
  const uint64_t keep = Opaque(0 - borrow);
  for (size_t i = 0; i < value.size(); i++) value[i] = (value[i] & keep) | (difference[i] & ~keep);
}

// A compiler keeps some limbs on the stack when it runs out of registers.
__attribute__((noinline)) void EraseStack() {
  char stack[STACK_BYTES];
  Erase(stack, sizeof stack);
}

// A place in a program, which can stop part of the way through a run of squarings.
struct Cursor {
  const Instruction *next, *end;
  int32_t squared;
};

}  // namespace

Machine::Machine(const Variant& variant, const Words& modulus) : variant_(variant), modulus_(modulus) {
  Demand(!modulus.empty() && (modulus[0] & 1), "The modulus must be odd.");
  Demand(modulus.size() <= MAX_MODULUS_BITS / 64 && BitLengthVartime(modulus) > 1, "The modulus is out of range.");
  Words multiple = FriendlyMultiple(variant, modulus);
  factorBits_ = BitLengthVartime(multiple) - BitLengthVartime(modulus);
  at_.limbs = (BitLengthVartime(multiple) + variant.spareBits + variant.limbBits - 1) / variant.limbBits;
  at_.cellWords = (at_.limbs + variant.lanes - 1) / variant.lanes * variant.lanes;
  multiple_ = ToDigits(variant, multiple, at_.limbs);
  LayOut();
  FindInverses();
  variant.prepare(at_);
}

void Machine::LayOut() {
  const size_t number = at_.cellWords * variant_.lanes;
  constants_.resize((4 + ROWS) * number);
  at_.productStarts = constants_.data();
  at_.squareStarts = at_.productStarts + 2 * number;
  for (int r = 0; r < ROWS; r++) at_.inverses[r].limbs = at_.squareStarts + (2 + r) * number;
  working_.resize(4 * number + MAX_TABLE_ENTRIES);
  at_.a = working_.data();
  at_.b = at_.a + number;
  at_.columns = at_.b + number;
  masks_ = at_.columns + 2 * number;
}

void Machine::FindInverses() {
  Words digits(at_.limbs);
  digits[0] = 1;
  for (auto& inverse : at_.inverses) {
    // Adding the lowest digit times N clears that digit, and dropping it then divides by a limb.
    const uint64_t lowest = digits[0];
    Wide sum = 0;
    for (int i = 0; i < at_.limbs; i++) {
      sum += static_cast<Wide>(lowest) * multiple_[i] + digits[i];
      if (i > 0) digits[i - 1] = static_cast<uint64_t>(sum) & LimbMask(variant_);
      sum >>= variant_.limbBits;
    }
    digits.back() = static_cast<uint64_t>(sum);

    Words limbs = ToLimbs(variant_, digits);
    while (limbs.back() == 0) limbs.pop_back();
    inverse.length = limbs.size();
    for (int i = 0; i < inverse.length; i++) std::fill_n(inverse.limbs + i * variant_.lanes, variant_.lanes, limbs[i]);
  }
}

void Machine::Reserve(int64_t count) {
  Demand(count >= 0 && count <= MAX_CELL_BYTES / static_cast<int64_t>(CellBytes()),
         "The number of cells is out of range.");
  if (count <= CellCount()) return;
  const size_t words = count * at_.cellWords;
  if (words > cells_.capacity()) cells_.reserve(words + words / 4);
  cells_.resize(words);
}

void Machine::Write(int64_t cell, Words value) {
  DemandCells(cell, 1, CellCount());
  Demand(value.size() <= modulus_.size(), "The value must be below the modulus.");
  value.resize(modulus_.size());
  uint64_t borrow = 0;
  for (size_t i = 0; i < value.size(); i++) borrow = (static_cast<Wide>(value[i]) - modulus_[i] - borrow) >> 127;
  Demand(borrow, "The value must be below the modulus.");
  Words limbs = ToLimbs(variant_, ToDigits(variant_, std::move(value), at_.limbs));
  std::copy(limbs.begin(), limbs.end(), Cell(cell));
}

// Signed limbs can stand for a negative number, so N is added, which gives less than 3 N. BigInt's remainder would
// show by its time whether there was anything to take away.
Words Machine::Read(int64_t cell) {
  DemandCells(cell, 1, CellCount());
  Words value = SumToWords(variant_, Cell(cell), multiple_);
  for (int shift = factorBits_ + 2; shift >= 0; shift--) SubtractUnlessBelow(value, modulus_, shift);
  return value;
}

void Machine::Wipe(int64_t first, int64_t end) {
  DemandCells(first, end - first, CellCount());
  if (end > first) Erase(Cell(first), (end - first) * CellBytes());
  Erase(working_.data(), working_.size() * sizeof(uint64_t));
}

void Machine::Run(const std::vector<Program>& programs) {
  Demand(programs.size() <= static_cast<size_t>(variant_.lanes), "There are more programs than lanes.");
  for (const Program& program : programs) {
    DemandSound(program, CellCount());
    for (const Instruction& instruction : program) {
      Demand(instruction.operation != SELECT || instruction.b <= MAX_TABLE_ENTRIES, "A table has too many entries.");
    }
  }
  RunInLockstep(programs);
  EraseStack();
}

void Machine::Select(const Instruction& instruction) {
  for (int32_t entry = 0; entry < instruction.b; entry++) {
    const uint64_t difference = Opaque(static_cast<uint32_t>(entry ^ instruction.digit));
    masks_[entry] = 0 - ((difference - 1) >> 63);
  }
  variant_.select(Cell(instruction.out), Cell(instruction.a), masks_, instruction.b, at_.cellWords);
}

// Where some programs square and others multiply, all multiply. No decision here reads a digit.
__attribute__((noinline)) void Machine::RunInLockstep(const std::vector<Program>& programs) {
  std::vector<Cursor> cursors;
  for (const Program& program : programs) cursors.push_back({program.data(), program.data() + program.size(), 0});
  for (;;) {
    Step step;
    int busy = 0;
    bool allSquare = true;
    int32_t times = INT32_MAX;
    for (auto& [next, end, squared] : cursors) {
      while (next != end && next->operation == SELECT) Select(*next++);
      if (next == end) continue;
      const bool squares = next->operation == SQUARE;
      step.out[busy] = Cell(next->out);
      step.a[busy] = Cell(squared > 0 ? next->out : next->a);
      step.b[busy] = squares ? step.a[busy] : Cell(next->b);
      busy++;
      allSquare &= squares;
      times = std::min(times, squares ? next->b - squared : 1);
    }
    if (busy == 0) return;
    // An idle lane repeats the first one's work.
    for (int lane = busy; lane < variant_.lanes; lane++) {
      step.out[lane] = step.out[0];
      step.a[lane] = step.a[0];
      step.b[lane] = step.b[0];
    }
    if (allSquare) variant_.square(at_, step, times);
    else variant_.multiply(at_, step);

    for (auto& [next, end, squared] : cursors) {
      if (next == end || (next->operation == SQUARE && (squared += times) < next->b)) continue;
      next++;
      squared = 0;
    }
  }
}

}  // namespace lanes
