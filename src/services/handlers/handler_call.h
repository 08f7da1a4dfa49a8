#pragma once

#include "protocol/notice.h"
#include "protocol/outcome.h"
#include "services/handlers/framing.h"
#include "store/sql.h"

namespace parlor::services::handlers {

/// A push or a dialect's frame, which is sent once its handler's transaction is stored.
struct Push {
  Notice notice;
  std::optional<std::vector<std::string>> players{};  // Without a list, it goes to all.
  std::string except{};
  std::string dialect{};  // It goes only to the clients of this dialect, or else only to native clients.
};
PARLOR_FIELDS(Push, notice, players, except, dialect)

/// One call of an author's handler. The handler may run several times, each with the same time and random numbers, and
/// only its last run counts.
struct HandlerCall {
  std::string name;
  std::function<Data(Context&)> handler;
  Sender sender{};
  Millis now = 0;
  Random random{};
  const Framing* framing = nullptr;
  store::TakeSpace take_space{};

  // Its runs so far have left these.
  std::vector<Push> pushes{};
  bool has_written = false;
  bool has_run_for_writing = false;
  int timeouts = 0;

  /// Runs the handler on a snapshot. Returns nothing if it turns out to write, or to push to other players. Throws
  /// SqlError.
  std::optional<Outcome> run_for_reading(store::Sql& sql);
  /// If the handler refuses or fails, only its own work is undone. One that fails is not run again. Throws SqlError.
  Outcome run_for_writing(store::Sql& sql);
};

}  // namespace parlor::services::handlers
