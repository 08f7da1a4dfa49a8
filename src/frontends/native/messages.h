// The envelopes of docs/protocol.md, in MessagePack.
#pragma once

#include <variant>

#include "protocol/player.h"
#include "session/backlog.h"

namespace parlor::native {

inline constexpr int protocol_version = 1;
/// This holds the largest request, view or page after conversion to JSON.
inline constexpr std::int64_t max_frame = 1 << 20;

struct Hello {
  std::int64_t protocol = 0;
  std::optional<std::string> resume;
  std::optional<session::Seq> seen;
  std::optional<std::string> version;  // This is the version of the game's client.
  std::optional<PatchForm> patches;
};
PARLOR_FIELDS(Hello, protocol, resume, seen, version, patches)

struct Call {
  session::CallId id;
  std::string_view route;
  Node args;
};

struct Notify {
  std::string_view route;
  Node data;
};

struct Ping {
  session::Seq seen;
  Node stamp;
};

using ClientMessage = std::variant<Hello, Call, Notify, Ping>;

/// The result points into `message`. Throws BadValue.
ClientMessage parse(Node message);

/// Returns the message as JSON for the trace. It is cut short, and its tokens and passwords are hidden.
std::string describe(Node message);

struct Welcome {
  std::string session;
  bool resumed;
  bool replayed;
  session::CallId last_call;
  std::optional<Player> identity;
  std::optional<std::string> room;
  Millis heartbeat_ms;
  Millis timeout_ms;
  std::int64_t max_frame;
  std::int64_t max_request;
};
PARLOR_FIELDS(Welcome, session, resumed, replayed, last_call, identity, room, heartbeat_ms, timeout_ms, max_frame,
              max_request)

Data welcome_message(const Welcome& welcome);
Data reply_message(session::Seq seq, const session::Reply& reply);
Data push_message(session::Seq seq, const Notice& notice);
Data pong_message(Node stamp, Millis now);
Data bye_message(const Refusal& reason);

}  // namespace parlor::native
