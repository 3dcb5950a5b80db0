// Memory for numbers that may be secret.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <vector>

inline void Erase(void* memory, size_t bytes) {
  std::memset(memory, 0, bytes);
  // A compiler drops writes that it can see nobody read.
  asm volatile("" : : "r"(memory) : "memory");
}

// Aligns for the widest vector, and erases what it gives back, also when a vector moves as it grows.
template <class T>
struct ErasingAllocator {
  using value_type = T;
  static constexpr std::align_val_t ALIGNMENT{64};

  ErasingAllocator() = default;
  template <class Other>
  ErasingAllocator(const ErasingAllocator<Other>&) {}

  T* allocate(size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), ALIGNMENT)); }

  void deallocate(T* memory, size_t count) {
    Erase(memory, count * sizeof(T));
    ::operator delete(memory, ALIGNMENT);
  }

  bool operator==(const ErasingAllocator&) const { return true; }
  bool operator!=(const ErasingAllocator&) const { return false; }
};

// A non-negative number, lowest word first, or any other run of words.
using Words = std::vector<uint64_t, ErasingAllocator<uint64_t>>;
