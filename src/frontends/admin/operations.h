// docs/admin.md describes each operation. One throws BadValue for a bad argument, or else calls `done` on the loop of
// `parts`.
#pragma once

#include "base/failure.h"
#include "frontends/admin/loop_parts.h"

namespace parlor::admin {

using Done = std::function<void(const Outcome&)>;
using Operation = void(const LoopParts& parts, Node args, const Done& done);

/// Logs the failure, and ends the operation with a refusal unless it has ended already.
void fail_operation(const Done& done, const std::string& failure);

/// Wraps a callback that continues an operation. If the callback throws, only this operation fails.
template <class Step>
auto later(Done done, Step step) {
  return [done = std::move(done), step = std::move(step)]<class... Args>(Args&&... args) {
    if (const std::optional<std::string> failure = failure_of([&] { step(std::forward<Args>(args)...); }))
      fail_operation(done, *failure);
  };
}

// Each `answer_for_` function lets a loop take the messages of some operations. Call it before the loops start.
Operation list_rooms, watch_room, close_room;
void answer_for_rooms(const LoopParts& parts);
/// Makes the player leave the room.
void unseat(const LoopParts& parts, const std::string& room, const std::string& player, const Done& done);

Operation list_players, kick, ban, list_bans, lift, announce;
void answer_for_players(const LoopParts& parts);

Operation call_handler;

Operation status, reload, drain;
void answer_for_node(const LoopParts& parts);

inline Outcome no_answer() {
  return Outcome::refusal({"unavailable", "a node or the database has not answered; try again"});
}

}  // namespace parlor::admin
