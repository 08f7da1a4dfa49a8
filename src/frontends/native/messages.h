// The envelopes of docs/protocol.md and docs/udp.md, in MessagePack.
#pragma once

#include <variant>

#include "net/udp/channel.h"
#include "protocol/player.h"
#include "session/backlog.h"

namespace parlor::native {

inline constexpr int protocol_version = 1;
/// This holds the largest request, view or page after conversion to JSON.
inline constexpr std::int64_t max_frame = 1 << 20;

struct Hello {
  enum class Patches { plain, compact };
  std::int64_t protocol = 0;
  std::optional<std::string> resume;
  std::optional<session::Seq> seen;
  std::optional<std::string> version;  // This is the version of the game's client.
  std::optional<Patches> patches;
  std::optional<bool> udp;
};
PARLOR_ENUM(Hello::Patches, plain, compact)
PARLOR_FIELDS(Hello, protocol, resume, seen, version, patches, udp)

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

struct OpenChannel {};

struct RepeatedNotifies {
  std::string_view route;
  std::int64_t first;
  Cursor items;
};

struct TickAcknowledgement {
  std::int64_t after;
  std::int64_t tick;
};

using ClientMessage = std::variant<Hello, Call, Notify, Ping, OpenChannel, RepeatedNotifies, TickAcknowledgement>;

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
  bool udp;
};
PARLOR_FIELDS(Welcome, session, resumed, replayed, last_call, identity, room, heartbeat_ms, timeout_ms, max_frame,
              max_request, udp)

Data welcome_message(const Welcome& welcome);
Data reply_message(session::Seq seq, const session::Reply& reply);
Data push_message(session::Seq seq, const Notice& notice);
Data pong_message(Node stamp, Millis now);
Data bye_message(const Refusal& reason);

Data channel_message(const net::Channel::Secrets& secrets, const net::Endpoint& address);
void write_unreliable_push(Writer& out, std::int64_t after, const Notice& notice);
void write_repeated_frames(Writer& out, std::int64_t after, std::int64_t first, std::span<const NoticePtr> frames);

}  // namespace parlor::native
