#pragma once

#include "cli/loadtest/loadtest.h"
#include "parlor/schema.h"
#include "parlor/testkit.h"

namespace parlor::loadtest {

/// How simulated players play one game: by its bot, or else by its test.lua, or else by trying what fits its fields.
class Playbook {
 public:
  /// Throws std::runtime_error for an unknown game, or options that it does not take.
  Playbook(const match::Catalog& games, const Flags& flags);

  const Rules& rules() const { return *rules_; }
  const Info& info() const { return rules_->info(); }
  const Schema& schema() const { return schema_; }
  /// Of each room, or in a world of each character.
  const Data& options() const { return options_; }
  int seats() const { return seats_; }

  /// Both throw std::runtime_error if the game's own code fails.
  Data command(const Data& view, Seat seat, Random& random) const;
  Data control(const Data& view, Seat seat, Random& random) const;

 private:
  using Chooser = decltype(testkit::UntypedPlan::propose);

  Chooser by_bot() const;
  Chooser by_sample(const Type& type) const;
  Chooser by_vetted_sample(const Type& type) const;
  Data choose(const Chooser& chooser, const Data& view, Seat seat, Random& random) const;

  std::shared_ptr<const Rules> rules_;
  Schema schema_;
  testkit::UntypedPlan plan_;
  Data options_;
  int seats_ = 1;
};

}  // namespace parlor::loadtest
