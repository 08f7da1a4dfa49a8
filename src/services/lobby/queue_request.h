#pragma once

#include "services/call.h"
#include "services/lobby/matchmaker.h"

namespace parlor::services::lobby {

/// A session's side of its ticket. The ticket itself is with the matchmaker of that kind of room.
class QueueRequest final : public session::SeatRequest {
 public:
  QueueRequest(const Request& request, EnterQueue entry);

  /// Calls `then` once the ticket has ended. It may have been matched by then.
  void withdraw(const std::string& reason, net::Loop::Task then = {});

  void send() override;
  void on_link_dropped() override { withdraw("dropped"); }
  void on_end() override;

 private:
  LoopContext& context_;
  session::Session& session_;
  EnterQueue entry_;
  Millis since_;
  std::optional<std::string> withdrawn_for_;
  net::Loop::Task after_end_;
};

/// Lets a loop's sessions hear that their tickets have ended without a match. Call it before the loops start.
void receive_ticket_ends(LoopContext& context);

}  // namespace parlor::services::lobby
