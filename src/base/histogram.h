#pragma once

#include <algorithm>
#include <array>

#include "parlor/fields.h"

namespace parlor {

/// Counts durations in fixed buckets, so that those of several loops can be added up.
struct Histogram {
  static constexpr std::array<double, 12> bounds_ms{0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000};

  /// Each bucket counts the durations up to its bound. The last one counts those above all bounds.
  std::array<std::int64_t, bounds_ms.size() + 1> counts{};
  double sum_ms = 0;

  void add(double duration_ms) {
    ++counts.at(std::ranges::lower_bound(bounds_ms, duration_ms) - bounds_ms.begin());
    sum_ms += duration_ms;
  }

  void operator+=(const Histogram& other) {
    std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
    sum_ms += other.sum_ms;
  }
};
PARLOR_FIELDS(Histogram, counts, sum_ms)

}  // namespace parlor
