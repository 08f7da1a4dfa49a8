#pragma once

#include "parlor/routes.h"
#include "protocol/player.h"

namespace parlor::testkit {

/// The people of a playout count from 1. Every third is a guest.
inline Player scratch_player(int number) {
  return {"player" + std::to_string(number), "Player " + std::to_string(number), number % 3 == 0};
}

/// Stands for on_enter, on_exit and on_result in one playout. Each method fails the playout by throwing.
class SeatHooks {
 public:
  /// Returns the seat's data, or nothing if the player is refused.
  virtual std::optional<Data> enter(const Player& who, const SeatEntry<>& entry) = 0;
  virtual void exit(const Player& who, const SeatExit<Data>& exit) = 0;
  virtual void result(const MatchSummary& summary) = 0;
  /// Gets the data of every stay that has not ended, after each input and its hooks.
  virtual void audit(const std::vector<Data>& seats) = 0;

 protected:
  ~SeatHooks() = default;
};

}  // namespace parlor::testkit
