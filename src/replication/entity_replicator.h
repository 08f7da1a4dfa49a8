#pragma once

#include "replication/interest.h"
#include "replication/sent_views.h"

namespace parlor::replication {

/// The replicator of a world. With each tick it sends each player its own view, and the entities that are near it.
/// A world has no watchers, and no roster, since its players are among its entities.
class EntityReplicator final : public Replicator {
 public:
  explicit EntityReplicator(const match::RoomState& state);

  NoticePtr restart(const match::RoomState& state, Viewer viewer, PatchForm form) override;
  bool are_in_sight(Viewer one, Viewer other) const override {
    return interest_.are_in_sight(one.value(), other.value());
  }

 private:
  void add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                 const match::Effects& effects, const MemberForms& forms) override;
  void add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state, std::span<const Ack> acks,
                const MemberForms& forms) override;

  SentViews views_;
  Interest interest_;
};

}  // namespace parlor::replication
