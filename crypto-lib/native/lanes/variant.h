// What the portable machine and the code for one instruction set know of each other.
//
// A variant's file turns its instructions on for its own functions alone, and keeps those functions to itself. With a
// compiler flag instead, the linker could pick that file's copy of a library template for the whole addon, which would
// then crash on an older processor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#define LANES_INLINE inline __attribute__((always_inline))
#ifdef __clang__
#define LANES_UNROLL _Pragma("unroll")
#else
#define LANES_UNROLL _Pragma("GCC unroll 8")
#endif

namespace lanes {

constexpr int MAX_LANES = 8;
// How many rows of a schoolbook product one pass over the columns adds.
constexpr int ROWS = 4;

// The modulus N and the working memory. Each pointer is to aligned vectors, with one number in each lane.
struct Registers {
  int limbs;
  // The limbs of a cell, padded with zeros to whole vectors.
  int cellWords;
  // inverses[r - 1] is 2^(-r * limbBits) modulo N, without its leading zero limbs.
  struct {
    uint64_t* limbs;
    int length;
  } inverses[ROWS];
  // What the 2 * limbs columns start from.
  uint64_t *productStarts, *squareStarts;
  uint64_t *a, *b, *columns;
};

// The cells that each lane writes and reads.
struct Step {
  uint64_t *out[MAX_LANES], *a[MAX_LANES], *b[MAX_LANES];
};

struct Variant {
  const char* name;
  int lanes;
  int limbBits;
  // Whether limbs are doubles that lie around zero, or else unsigned integers.
  bool signedLimbs;
  // The radix is at least 2^spareBits * N, which keeps results small enough to be operands.
  int spareBits;
  // Fills in the columns' starts. All but the inverses must be zero.
  void (*prepare)(const Registers&);
  void (*multiply)(const Registers&, const Step&);
  void (*square)(const Registers&, const Step&, int times);
  // Reads all the entries, and keeps the one whose mask is all ones.
  void (*select)(uint64_t* out, const uint64_t* table, const uint64_t* masks, int entries, int cellWords);
};

// Each exists only on its own architecture. Nothing in one may be called unless `Supported()` lists it.
extern const Variant AVX512_IFMA, AVX2_FMA, NEON;

}  // namespace lanes
