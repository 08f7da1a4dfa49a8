// The frames and messages of the LAN Gomoku ("Multiplay") clients. A request and its reply share one type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "frontends/dialects/gomoku/nrbf.h"

namespace parlor::dialects::gomoku {

// These are in bytes. Within these limits every message fits a frame in every flavor, so a request can always be
// echoed.
inline constexpr std::size_t max_assembly_size = 256;
inline constexpr std::size_t max_name_size = 65'000;

// Any 32-bit value may arrive in either of these.
enum class Chess : std::int32_t { none, black, white, draw };
enum class Entry : std::int32_t { none, player, observer };

struct HeartBeat {
  bool operator==(const HeartBeat&) const = default;
};

struct Enroll {
  std::optional<std::string> name{};
  bool ok = false;
  bool operator==(const Enroll&) const = default;
};

struct CreateRoom {
  std::int32_t room = 0;
  bool ok = false;
  bool operator==(const CreateRoom&) const = default;
};

struct EnterRoom {
  std::int32_t room = 0;
  Entry result = Entry::none;
  bool operator==(const EnterRoom&) const = default;
};

struct ExitRoom {
  std::int32_t room = 0;
  bool ok = false;
  bool operator==(const ExitRoom&) const = default;
};

struct StartGame {
  std::int32_t room = 0;
  bool ok = false;
  bool first = false;  // The recipient plays Black.
  bool watch = false;  // The recipient is an observer.
  bool operator==(const StartGame&) const = default;
};

struct PlayChess {
  std::int32_t room = 0;
  Chess chess = Chess::none;
  std::int32_t x = 0;
  std::int32_t y = 0;
  bool ok = false;
  Chess winner = Chess::none;
  bool operator==(const PlayChess&) const = default;
};

// These are in the order of their type numbers, which start at 1.
using Message = std::variant<HeartBeat, Enroll, CreateRoom, EnterRoom, ExitRoom, StartGame, PlayChess>;

// How one client's build spells things. A client can only read a body that is spelled as its own are.
struct Flavor {
  std::string assembly{};
  bool renamed = false;  // The client is the fork that dropped the namespace and renamed some classes and members.
  bool operator==(const Flavor&) const = default;
};

struct Frame {
  std::uint16_t type = 0;
  std::string_view body{};
  std::size_t size = 0;  // This includes the header.
};

// Returns the frame at the start of `input`, once all of it is there. Throws Malformed if its length is impossible.
std::optional<Frame> next_frame(std::string_view input);

// Returns the message in `frame`, or nothing if its type is unknown. Learns `flavor` from a body that it accepts, and
// throws Malformed for any other. As in .NET, members may come in any order, missing ones are zero and extra ones are
// dropped.
std::optional<Message> decode(const Frame& frame, Flavor& flavor);

// Appends one whole frame. Throws std::length_error, and appends nothing, if the message is too long for one.
void encode(const Message& message, const Flavor& flavor, std::string& out);

// Returns one line for a log, such as `Multiplay.CreatRoom RoomId=7 Suc=true`.
std::string describe(const Message& message);

}  // namespace parlor::dialects::gomoku
