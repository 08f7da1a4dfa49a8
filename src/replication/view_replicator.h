#pragma once

#include "replication/cumulative_ticks.h"

namespace parlor::replication {

/// Sends each member its view of the match and the roster: whole at first, and then as patches.
class ViewReplicator : public Replicator {
 public:
  ViewReplicator(const match::RoomState& state, std::int64_t series);

  NoticePtr restart(const match::RoomState& state, Viewer viewer, PatchForm form) override;
  void acknowledge(MemberId member, AppliedTick applied) override { cumulative_.acknowledge(member, applied); }
  bool are_in_sight(Viewer /*one*/, Viewer /*other*/) const override { return true; }

 protected:
  void add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                 const match::Effects& effects, const MemberForms& forms) override;

 private:
  void add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state, std::span<const Ack> acks,
                const MemberForms& forms) override;
  NoticePtr update_roster(const match::RoomState& state);

  Data roster_;
  SentViews views_;
  CumulativeTicks cumulative_;
};

}  // namespace parlor::replication
