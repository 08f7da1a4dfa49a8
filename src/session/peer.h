#pragma once

#include "match/policy.h"
#include "session/backlog.h"
#include "session/client_address.h"

namespace parlor::session {

/// The frontend's end of a session. None of these may call back into the session; Link::defer is the way to go on.
class Peer {
 public:
  virtual void reply(Seq seq, const Reply& reply) = 0;
  virtual void push(Seq seq, const NoticePtr& notice) = 0;
  /// The session has ended, or another link has it. The peer forgets it, and tells its client why.
  virtual void dismiss(const Refusal& reason) = 0;
  /// While this is true, views are skipped. The peer calls Session::catch_up() afterwards.
  virtual bool congested() const = 0;
  virtual void charge(const net::Cost& cost) = 0;
  virtual ClientAddress client_address() const = 0;

 protected:
  ~Peer() = default;
};

/// How the clients of one frontend differ from those of others.
struct FrontendPolicy {
  match::RoomPolicy rooms;
  match::MemberPolicy members;
  bool reclaims_place = true;  // A login then takes over the account's place in a room.
  std::string_view game{};     // If the frontend can show only this game, a place in any other is left alone.
  std::string_view dialect{};  // An author's handlers reach its clients by this name.
};

/// Only sessions that can resume are stored, and they come back with this policy.
inline constexpr FrontendPolicy resumable_policy{};

}  // namespace parlor::session
