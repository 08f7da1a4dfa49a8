#pragma once

#include "replication/cumulative_ticks.h"
#include "replication/interest.h"

namespace parlor::replication {

/// The replicator of a world. With each tick it sends each player its own view, and the entities that are near it.
/// A world has no watchers, and no roster, since its players are among its entities.
class EntityReplicator final : public Replicator {
 public:
  EntityReplicator(const match::RoomState& state, std::int64_t series);

  NoticePtr restart(const match::RoomState& state, Viewer viewer, PatchForm form) override;
  void acknowledge(MemberId member, AppliedTick applied) override { cumulative_.acknowledge(member, applied); }
  bool are_in_sight(Viewer one, Viewer other) const override {
    return interest_.are_in_sight(one.value(), other.value());
  }

 private:
  void add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                 const match::Effects& effects, const MemberForms& forms) override;
  void add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state, std::span<const Ack> acks,
                const MemberForms& forms) override;

  SentViews views_;
  CumulativeTicks cumulative_;
  Interest interest_;
};

}  // namespace parlor::replication
