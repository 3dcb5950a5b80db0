// Between words of 64 bits and a variant's limbs. Only lengths steer a branch or an address.
#pragma once

#include "../words.h"
#include "variant.h"

namespace lanes {

inline uint64_t LimbMask(const Variant& variant) { return (uint64_t{1} << variant.limbBits) - 1; }

// The lowest `count` digits of a number, each of `limbBits` bits.
inline Words ToDigits(const Variant& variant, Words number, int count) {
  number.resize(count + 1);
  Words digits(count);
  for (int i = 0, bit = 0; i < count; i++, bit += variant.limbBits) {
    unsigned __int128 pair = static_cast<unsigned __int128>(number[bit / 64 + 1]) << 64 | number[bit / 64];
    digits[i] = static_cast<uint64_t>(pair >> bit % 64) & LimbMask(variant);
  }
  return digits;
}

// The number must leave the top two bits of its digits free, or a signed limb would carry out of them.
inline Words ToLimbs(const Variant& variant, Words digits) {
  if (!variant.signedLimbs) return digits;
  const int64_t half = int64_t{1} << (variant.limbBits - 1);
  int64_t carry = 0;
  for (uint64_t& digit : digits) {
    int64_t raised = static_cast<int64_t>(digit) + carry + half;
    carry = raised >> variant.limbBits;
    double limb = static_cast<double>((raised & (2 * half - 1)) - half);
    std::memcpy(&digit, &limb, sizeof limb);
  }
  return digits;
}

// The sum of a number in limbs and one in digits, which must be non-negative and fit into as many digits.
inline Words SumToWords(const Variant& variant, const uint64_t* limbs, const Words& digits) {
  Words number(digits.size() * variant.limbBits / 64 + 2);
  int64_t carry = 0;
  for (size_t i = 0, bit = 0; i < digits.size(); i++, bit += variant.limbBits) {
    int64_t limb = static_cast<int64_t>(limbs[i]);
    if (variant.signedLimbs) {
      double value;
      std::memcpy(&value, limbs + i, sizeof value);
      limb = static_cast<int64_t>(value);
    }
    int64_t sum = limb + static_cast<int64_t>(digits[i]) + carry;
    carry = sum >> variant.limbBits;
    unsigned __int128 pair = static_cast<unsigned __int128>(sum & LimbMask(variant)) << bit % 64;
    number[bit / 64] |= static_cast<uint64_t>(pair);
    number[bit / 64 + 1] |= static_cast<uint64_t>(pair >> 64);
  }
  return number;
}

}  // namespace lanes
