#pragma once

#include "journal/caller.h"
#include "net/cost.h"
#include "protocol/notice.h"

namespace parlor::room {

/// Reaches a member's session wherever it is. It never calls back into a room.
class SessionSender {
 public:
  virtual void notify(const SessionAddress& to, const NoticePtr& notice) = 0;
  virtual void answer(const SessionAddress& to, Outcome outcome) = 0;
  virtual void charge(const SessionAddress& payer, const net::Cost& cost) = 0;

  /// Answers a caller, which need not be a session.
  void answer_caller(const journal::Caller& caller, Outcome outcome) {
    if (caller.on_outcome) return caller.on_outcome(outcome);
    answer(caller.from, std::move(outcome));
  }

 protected:
  ~SessionSender() = default;
};

}  // namespace parlor::room
