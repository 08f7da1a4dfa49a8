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

  /// Puts the ticket back into the queue, with the time that it has waited.
  void send_again(const std::optional<std::string>& refused_by);

  void send() override;
  void on_link_dropped() override { withdraw("dropped"); }
  void on_end() override;

 private:
  LoopContext& context_;
  session::Session& session_;
  EnterQueue entry_;
  Millis since_;
  cluster::Revision sent_under_ = 0;
  std::optional<std::string> withdrawn_for_;
  net::Loop::Task after_end_;
};

/// Lets a loop's sessions hear that their tickets have ended without a match, or have come back. Call it before the
/// loops start.
void receive_ticket_ends(LoopContext& context);

}  // namespace parlor::services::lobby
