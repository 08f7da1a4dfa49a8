#pragma once

#include <algorithm>

#include "parlor/fields.h"

namespace parlor {

/// Keeps a value for each of the last ticks, so that a shot can be judged by what its shooter saw. Put it in the state.
template <class T, int depth>
struct History {
  std::vector<T> values;  // The oldest comes first.

  /// Call it once a tick.
  void record(T value) {
    if (std::ssize(values) > depth) values.erase(values.begin());
    values.push_back(std::move(value));
  }

  /// 0 gives the last value that was recorded. A tick before the oldest value gives the oldest.
  const T& ago(int ticks) const {
    return values.at(values.size() - 1 - std::min<std::size_t>(ticks, values.size() - 1));
  }

  BOOST_DESCRIBE_CLASS(History, (), (values), (), ())
};

}  // namespace parlor
