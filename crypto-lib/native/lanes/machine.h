// The `Machine` of src/kernels/kernel.ts, on any variant. It needs neither Node nor GMP, so it can be checked under an
// emulator. A bad argument throws std::out_of_range before anything has changed.
#pragma once

#include "../program.h"
#include "../words.h"
#include "variant.h"

namespace lanes {

class Machine {
 public:
  Machine(const Variant& variant, const Words& modulus);
  Machine(const Machine&) = delete;

  int RadixBits() const { return at_.limbs * variant_.limbBits; }
  size_t CellBytes() const { return at_.cellWords * sizeof(uint64_t); }
  size_t Bytes() const { return (cells_.capacity() + constants_.size() + working_.size()) * sizeof(uint64_t); }

  void Reserve(int64_t count);
  void Write(int64_t cell, Words value);
  // Below the modulus.
  Words Read(int64_t cell);
  void Run(const std::vector<Program>& programs);
  void Wipe(int64_t first, int64_t end);

 private:
  int64_t CellCount() const { return cells_.size() / at_.cellWords; }
  uint64_t* Cell(int64_t cell) { return cells_.data() + cell * at_.cellWords; }
  void LayOut();
  void FindInverses();
  void Select(const Instruction& instruction);
  void RunInLockstep(const std::vector<Program>& programs);

  const Variant& variant_;
  Words modulus_;
  // The digits of N, a multiple of the modulus that ends in a limb of ones. The named groups' moduli already do.
  Words multiple_;
  // How much longer N is than the modulus.
  int factorBits_;
  Words constants_, working_, cells_;
  uint64_t* masks_;
  Registers at_;
};

}  // namespace lanes
