#pragma once

#include "parlor/game.h"

namespace parlor {

/// How a call ended.
struct Outcome {
  bool refused = false;
  bool secret = false;                    // never to be stored
  Data data = Data(std::string("\x80"));  // the result, by default an empty map, or the Refusal

  static Outcome refusal(const Refusal& refusal) { return {.refused = true, .data = encode(refusal)}; }
  template <class T>
  static Outcome of(const T& result) {
    return {.data = encode(result)};
  }
};
PARLOR_FIELDS(Outcome, refused, data)

}  // namespace parlor
