#pragma once

#include "cli/scratch/runner.h"

namespace parlor::scratch {

/// Returns the ids of the players who call routes.
std::vector<std::string> caller_ids();

/// Tells the tally of the handlers that have to wait for their occasion.
void expect_handlers(Tally& tally, const Routes& routes);

/// Stands for the server in one playout: it decides which of a folder's handlers runs, for whom and with what.
class ScratchServer final : public testkit::SeatHooks {
 public:
  ScratchServer(const Bench& bench, std::string game, testkit::Playout& playout);

  /// Calls each route and admin route twice, and runs each job once, in a random order.
  void run_routes_and_jobs();

  std::optional<Data> enter(const Player& who, const SeatEntry<>& entry) override;
  void exit(const Player& who, const SeatExit<Data>& exit) override;
  void result(const MatchSummary& summary) override;
  void audit(const std::vector<Data>& seats) override { runner_.totals().check(seats); }

 private:
  void call(const script::HandlerPlan::Call& route);
  void run_job(const Routes::Job& job);
  Data draw(const script::HandlerPlan::Arguments& arguments);

  const script::HandlerPlan& plan_;
  std::string game_;
  const services::handlers::Directory::Hooks hooks_;
  Random& random_;
  Runner runner_;
};

}  // namespace parlor::scratch
