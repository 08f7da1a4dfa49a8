#pragma once

#include "replication/view_replicator.h"

namespace parlor::replication {

/// The replicator of a game with frame sync. A frame is one notice that all share, and makes no view. Delayed watchers
/// are left out, since they get their frames from the database. All else is sent as in any other room.
class FrameReplicator final : public ViewReplicator {
 public:
  using ViewReplicator::ViewReplicator;

 private:
  void add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                 const match::Effects& effects, const MemberForms& forms) override;
  void end_delay(std::vector<Delivery>& deliveries, const match::RoomState& state);
};

}  // namespace parlor::replication
