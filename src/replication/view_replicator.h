#pragma once

#include "replication/sent_views.h"

namespace parlor::replication {

/// Sends each member its view of the match and the roster: whole at first, and then as patches.
class ViewReplicator final : public Replicator {
 public:
  explicit ViewReplicator(const match::RoomState& state);

  NoticePtr restart(const match::RoomState& state, Viewer viewer, PatchForm form) override;
  bool are_in_sight(Viewer /*one*/, Viewer /*other*/) const override { return true; }

 private:
  void add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                 const match::Effects& effects, const MemberForms& forms) override;
  void add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state, std::span<const Ack> acks,
                const MemberForms& forms) override;
  NoticePtr update_roster(const match::RoomState& state);

  Data roster_;
  SentViews views_;
};

}  // namespace parlor::replication
