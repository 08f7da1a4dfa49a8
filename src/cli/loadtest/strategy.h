#pragma once

#include "cli/loadtest/loadtest.h"
#include "parlor/schema.h"
#include "parlor/testkit.h"

namespace parlor::loadtest {

/// Chooses the moves of simulated players. It uses the game's bot, or else its test, or else random values that fit
/// its fields.
class Strategy {
 public:
  /// Throws std::runtime_error for an unknown game, or for flags that do not fit the game.
  Strategy(const match::Catalog& games, const Flags& flags);

  const Rules& rules() const { return *rules_; }
  const Info& info() const { return rules_->info(); }
  const Schema& schema() const { return schema_; }
  /// These are the options of each room, or in a world of each character.
  const Data& options() const { return options_; }
  /// Each player gives these to the game's on_enter. They are null without the flag.
  const Data& entry_args() const { return entry_args_; }
  /// This many players share a room.
  int seats() const { return seats_; }

  /// Both throw std::runtime_error if the game's own code fails.
  Data command(const Data& view, Seat seat, Random& random) const;
  Data control(const Data& view, Seat seat, Random& random) const;

 private:
  using Chooser = decltype(testkit::UntypedPlan::propose);

  SeatRange read_options(const std::string& json);
  Chooser by_bot() const;
  Chooser by_sample(const Type& type) const;
  Chooser by_vetted_sample(const Type& type) const;
  Data choose(const Chooser& chooser, const Data& view, Seat seat, Random& random) const;

  std::shared_ptr<const Rules> rules_;
  Schema schema_;
  testkit::UntypedPlan plan_;
  Data options_;
  Data entry_args_;
  int seats_ = 1;
};

}  // namespace parlor::loadtest
