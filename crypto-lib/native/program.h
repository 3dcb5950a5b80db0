// The instructions of src/kernels/program.ts.
#pragma once

#include <stdexcept>

#include "words.h"

constexpr int32_t MULTIPLY = 0, SQUARE = 1, SELECT = 2;

struct Instruction {
  int32_t operation, out, a;
  // The second factor, the number of squarings, or the number of entries.
  int32_t b;
  int32_t digit;
};

using Program = std::vector<Instruction, ErasingAllocator<Instruction>>;

inline void Demand(bool holds, const char* message) {
  if (!holds) throw std::out_of_range(message);
}

inline void DemandCells(int64_t first, int64_t count, int64_t cells) {
  Demand(first >= 0 && count >= 0 && first + count <= cells, "A cell is out of range.");
}

// Throws unless a machine with that many cells can run the program.
inline void DemandSound(const Program& program, int64_t cells) {
  for (const auto& [operation, out, a, b, digit] : program) {
    DemandCells(out, 1, cells);
    DemandCells(a, operation == SELECT ? b : 1, cells);
    if (operation == MULTIPLY) {
      DemandCells(b, 1, cells);
    } else if (operation == SQUARE) {
      Demand(b > 0, "The number of squarings must be at least 1.");
    } else {
      Demand(operation == SELECT, "Unknown instruction.");
      // Either would give a wrong entry and no error. Every sound digit takes the same branch, so none shows.
      Demand(static_cast<uint32_t>(digit) < static_cast<uint32_t>(b), "The digit is outside its table.");
      Demand(out < a || out - a >= b, "A select must not write into its table.");
    }
  }
}
