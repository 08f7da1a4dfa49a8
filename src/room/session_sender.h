// What a room sends, and the way that it leaves.
#pragma once

#include <memory>

#include "cluster/map.h"
#include "match/input.h"
#include "net/cost.h"
#include "protocol/notice.h"
#include "protocol/outcome.h"

namespace parlor::room {

/// Where to reach a member's session. On a lone server its id says all.
struct SessionAddress {
  static constexpr bool packed = true;
  MemberId member = 0;
  cluster::NodeId node = 0;
  std::uint32_t epoch = 0;  // see store/stint_table.h
};
PARLOR_FIELDS(SessionAddress, member, node, epoch)

/// Reaches a member wherever it is. It never calls back into a room.
class SessionSender {
 public:
  virtual void notify(const SessionAddress& to, const NoticePtr& notice) = 0;
  virtual void answer(const SessionAddress& to, Outcome outcome) = 0;
  virtual void charge(const SessionAddress& payer, const net::Cost& cost) = 0;
  /// If that player has a link.
  virtual void tell_missed_results(const std::string& player) = 0;

 protected:
  ~SessionSender() = default;
};

}  // namespace parlor::room
