#pragma once

#include <deque>

#include "cli/scratch/tally.h"
#include "cli/scratch/totals.h"
#include "services/handlers/handler_call.h"
#include "testkit/playout.h"

namespace parlor::scratch {

/// What the playouts of one folder share.
struct Bench {
  store::Sql& sql;
  const services::handlers::Directory& directory;
  const script::HandlerPlan& plan;
  Tally& tally;
};

/// Runs the handlers of one playout as a server would, and answers their requests. When it is destroyed, the database
/// is as it was before.
class Runner {
 public:
  enum class Role {
    route,
    job,       // A reply handler has this role too.
    on_enter,  // This and the next must keep the totals.
    later_hook,
  };

  struct Run {
    std::string kind;  // It is what the output calls the handler, before its name.
    std::string name;
    Role role;
    Sender sender;
    Data given;  // This is what the handler gets, for the history.
    std::function<Data(Context&)> handler;
  };

  Runner(const Bench& bench, testkit::Playout& playout);

  /// Returns what the handler has returned, or nothing if it has refused. Throws if it, or a reply handler, fails.
  std::optional<Data> run(const Run& run);
  /// Makes the player exist, and runs `prepare` for them, unless that has been done. run() does so itself.
  void introduce(const Sender& sender);
  /// Lets every text in a value that the test has made up pass for a player's id.
  void invent_players(Node value);

  Millis now() const { return now_; }
  void wait(Millis time) { now_ += time; }
  Totals& totals() { return totals_; }

 private:
  struct Sent {
    Sender sender;
    HttpRequest request;
  };

  Outcome run_alone(const Run& run);
  Outcome run_handler(const Run& run);
  void answer_requests();
  HttpReply reply_to(const HttpRequest& request);

  const Bench& bench_;
  testkit::Playout& playout_;
  store::Transaction transaction_{bench_.sql, store::Access::write};
  Totals totals_{bench_.sql, bench_.plan};
  std::shared_ptr<services::handlers::HandlerEnvironment> environment_;
  Millis now_;
  std::set<std::string> introduced_;
  std::deque<Sent> unanswered_;
};

}  // namespace parlor::scratch
