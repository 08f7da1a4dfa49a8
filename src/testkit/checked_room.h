#pragma once

#include <map>

#include "parlor/testkit.h"
#include "testkit/lossy_client.h"

namespace parlor::testkit {

/// A room that makes the checks of parlor/testkit.h with each input, and throws if one fails.
class CheckedRoom {
 public:
  CheckedRoom(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan, Random random);

  const match::RoomState& state() const { return state_; }
  /// Returns nothing if the room refuses the input.
  std::optional<match::Effects> try_input(const match::Input& input);

 private:
  void check_reading() const;
  void check_views(const match::Input& input, const match::Effects& effects, const match::RoomState& twin);
  void check_cumulative_ticks(const match::Input& input, const match::Effects& effects);
  void check_secrets();

  const UntypedPlan& plan_;
  Random random_;
  match::RoomState state_;
  std::unique_ptr<replication::Replicator> replicator_;
  replication::MemberForms forms_;
  std::map<MemberId, replication::TickReader> readers_;
  std::map<MemberId, Data> copies_;

  // In a game with ticks, each member is also sent cumulative ones.
  Random network_random_;
  std::unique_ptr<replication::Replicator> cumulative_replicator_;
  replication::MemberForms cumulative_forms_;
  std::map<MemberId, LossyClient> lossy_clients_;
};

/// Returns "seat 2", or "a watcher".
std::string name_of(Viewer viewer);

}  // namespace parlor::testkit
