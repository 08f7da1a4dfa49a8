#pragma once

#include <algorithm>
#include <functional>

#include "net/cost.h"

namespace parlor::store {

/// An estimate of what some rows cost to write and to keep.
struct WriteCount {
  std::int64_t bytes = 0;
  std::int64_t growth = 0;

  void add_row(std::size_t size) { replace_row(0, size); }

  /// A size of 0 means that there was no row.
  void replace_row(std::size_t old_size, std::size_t size) {
    bytes += static_cast<std::int64_t>(size);
    growth += std::max<std::int64_t>(space_for(size) - space_for(old_size), 0);
  }

  net::Cost cost() const {
    constexpr net::Nanos ns_for_a_byte = 20;
    return {.cpu_ns = bytes * ns_for_a_byte, .stored_bytes = growth};
  }

 private:
  /// A row has keys and index entries, and a long one leaves part of a page empty.
  static std::int64_t space_for(std::size_t size) {
    constexpr std::size_t overhead = 64;
    constexpr std::size_t long_row = 1000;
    constexpr std::size_t page = 4096;
    if (size == 0) return 0;
    return static_cast<std::int64_t>(size < long_row ? size + overhead : size + page * 3 / 4);
  }
};

/// Takes space for what a client's call adds to the database. Returns false if the call must be refused.
using TakeSpace = std::function<bool(const WriteCount&)>;

}  // namespace parlor::store
