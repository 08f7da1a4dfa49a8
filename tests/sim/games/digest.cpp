#include "sim/games/digest.h"

#include "games/lockstep/lockstep.h"
#include "parlor/rules_of.h"
#include "sim/playbook.h"

namespace parlor::sim {
namespace digest {

void advance(State& state, const InputFrame& frame) {
  constexpr std::int64_t modulus = 1'000'000'007;
  const Data encoded = encode(frame);
  for (const unsigned char byte : encoded.encoded()) state.digest = (state.digest * 257 + byte) % modulus;
  state.frame = frame.number;
}

std::optional<Result> result_of(const State& state) {
  if (state.frame < 20 + state.seed % 200) return std::nullopt;
  return Result{{static_cast<Seat>(state.digest % state.seats)}, std::string(true_reason)};
}

}  // namespace digest

namespace {

struct DigestJudge : lockstep::Lockstep {
  static constexpr Info info{.name = digest::games[1], .frame_sync = true};
  using State = digest::State;

  static State setup(const Options& options, Step& step) { return {step.frame_seed(), options.seats}; }

  static void run_frame(State& state, const InputFrame& frame, Step& step) {
    digest::advance(state, frame);
    if (const std::optional<Result> result = digest::result_of(state)) step.finish(*result);
  }
};

std::string frame_options(Schedule& dice) {
  const int seats = dice.one_of({2, 3, 3, 4});
  const int teams = seats == 4 ? dice.one_of({0, 2}) : 0;
  const int tick_rate = dice.one_of({10, 20, 40});
  const int checksum_interval = dice.one_of({4, 10});
  return fmt::format(
      R"({{"seats":{},"teams":{},"tick_rate":{},"checksum_interval":{},"snapshot_interval":1,"watch_delay_ms":{}}})",
      seats, teams, tick_rate, checksum_interval, dice.one_of({0, 500, 1500}));
}

}  // namespace

Playbook lockstep_playbook() { return {.rules = rules_of<lockstep::Lockstep>(), .options = frame_options}; }
Playbook digest_playbook() { return {.rules = rules_of<DigestJudge>(), .options = frame_options}; }

}  // namespace parlor::sim
