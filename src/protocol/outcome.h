#pragma once

#include <variant>

#include "parlor/game.h"

namespace parlor {

template <class T>
using OrRefusal = std::variant<T, Refusal>;

/// The arguments of a call that takes none, and the result of one that gives none.
struct NoArgs {};
struct NoResult {};

/// How a call ended.
struct Outcome {
  bool refused = false;
  bool secret = false;                    // A secret is never stored.
  Data data = Data(std::string("\x80"));  // This is the result, by default an empty map, or else the Refusal.

  static Outcome refusal(const Refusal& refusal) { return {.refused = true, .data = encode(refusal)}; }

  template <class T>
  static Outcome of(const T& result) {
    return {.data = encode(result)};
  }

  template <class T>
  static Outcome of(const OrRefusal<T>& result) {
    const auto* refused = std::get_if<Refusal>(&result);
    return refused ? refusal(*refused) : of(std::get<T>(result));
  }
};
PARLOR_FIELDS(Outcome, refused, data)

}  // namespace parlor
