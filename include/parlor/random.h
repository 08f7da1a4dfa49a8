#pragma once

#include <array>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

#include "parlor/fields.h"

namespace parlor {

/// A ChaCha20 stream: players cannot predict it, and it gives the same numbers on every platform, which the standard
/// library's distributions and std::shuffle do not.
struct Random {
  std::array<std::uint8_t, 32> seed{};
  std::uint64_t draws = 0;

  static Random from_system();
  static Random from_number(std::uint64_t number);  // Players could guess this, so use it only in tests.

  void fill(std::span<std::uint8_t> bytes);
  std::uint64_t next();
  int below(int bound);  // Every result from 0 to bound - 1 is equally likely.
  Random fork();         // The new stream is independent of this one.

  template <class Items>
  void shuffle(Items& items) {
    for (int size = static_cast<int>(std::size(items)); size > 1; --size)
      std::swap(items[size - 1], items[below(size)]);
  }
};
PARLOR_FIELDS(Random, seed, draws)

}  // namespace parlor
