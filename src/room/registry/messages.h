// What a session sends to a room. A message is lost if the room moves before it arrives. The sender sees the move in
// the map, and then finds out whether the message took effect.
#pragma once

#include "journal/caller.h"
#include "match/room_spec.h"
#include "room/frames/requests.h"
#include "room/pacing/control.h"
#include "room/signal.h"

namespace parlor::room::messages {

// These five are answered.

struct Create {
  static constexpr std::string_view name = "create";
  std::optional<std::string> room;
  journal::Caller caller;
  match::PortableSpec spec;
  match::Action first;
};
PARLOR_FIELDS(Create, room, caller, spec, first)

struct Request {
  static constexpr std::string_view name = "request";
  std::string room;
  journal::Caller caller;
  match::Action action;
};
PARLOR_FIELDS(Request, room, caller, action)

struct Look {
  static constexpr std::string_view name = "look";
  std::string room;
  SessionAddress from;
};
PARLOR_FIELDS(Look, room, from)

struct Chat {
  static constexpr std::string_view name = "chat";
  std::string room;
  SessionAddress from;
  std::string text;
};
PARLOR_FIELDS(Chat, room, from, text)

struct CallFrames {
  static constexpr std::string_view name = "call_frames";
  std::string room;
  SessionAddress from;
  FrameCall call;
};
PARLOR_FIELDS(CallFrames, room, from, call)

struct NotifyFrames {
  static constexpr std::string_view name = "notify_frames";
  static constexpr bool packed = true;
  std::string room;
  MemberId member = 0;
  FrameNotify notify;
};
PARLOR_FIELDS(NotifyFrames, room, member, notify)

/// Says where a member is, and whether it has a link. A member with a link gets a whole view.
struct Report {
  static constexpr std::string_view name = "report";
  std::string room;
  SessionAddress from;
  bool linked = false;
};
PARLOR_FIELDS(Report, room, from, linked)

// These three may also be lost when another node is far behind.

struct Relay {
  static constexpr std::string_view name = "relay";
  static constexpr bool packed = true;
  std::string room;
  MemberId member = 0;
  Signal signal;
};
PARLOR_FIELDS(Relay, room, member, signal)

struct Steer {
  static constexpr std::string_view name = "steer";
  static constexpr bool packed = true;
  std::string room;
  MemberId member = 0;
  Control control;
};
PARLOR_FIELDS(Steer, room, member, control)

struct Acknowledge {
  static constexpr std::string_view name = "acknowledge";
  static constexpr bool packed = true;
  std::string room;
  MemberId member = 0;
  AppliedTick applied;
};
PARLOR_FIELDS(Acknowledge, room, member, applied)

}  // namespace parlor::room::messages
