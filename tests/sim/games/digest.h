// A game with frame sync whose state is a digest of all its frames, so any difference between two machines shows.
// Clients run it in `lockstep` rooms. Under the name `digest` the server runs it too, as the judge.
#pragma once

#include "parlor/frames.h"

namespace parlor::sim::digest {

inline constexpr std::array<std::string_view, 2> games{"lockstep", "digest"};
inline constexpr std::string_view true_reason = "digest";

struct State {
  std::int64_t seed = 0;
  int seats = 0;
  std::int64_t frame = 0;
  std::int64_t digest = 0;
};
PARLOR_FIELDS(State, seed, seats, frame, digest)

void advance(State& state, const InputFrame& frame);
/// Returns the result from the match's last frame on, which the seed decides.
std::optional<Result> result_of(const State& state);

}  // namespace parlor::sim::digest
