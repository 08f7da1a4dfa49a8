// The frames of the Jungle Wars course. What their texts mean is in texts.h.
#pragma once

#include <cstdint>

#include "frontends/dialects/jungle/settings.h"

namespace parlor::dialects::jungle {

inline constexpr std::size_t max_request_length = 4096;
inline constexpr std::size_t max_text_size = 1016;  // After a longer text, the client never receives again.

/// These are in the order of their numbers, which start at 0. Any 32-bit value may arrive.
enum class Action : std::int32_t {
  none,
  login,
  sign_up,
  list_room,
  create_room,
  join_room,
  update_room,
  quit_room,
  start_game,
  show_timer,
  start_play,
  move,
  shoot,
  attack,
  game_over,
  update_result,
  quit_battle,
};

/// A request also has a RequestCode. It is not kept, because the forks disagree on it and the action is enough.
struct Message {
  Action action = Action::none;
  std::string text{};
  bool operator==(const Message&) const = default;
};

/// Returns the size of the request at the start of `input`, once all of it is there. Throws BadValue if that size is
/// impossible.
std::optional<std::size_t> request_size(std::string_view input);
Message decode_request(std::string_view frame, Fork fork);
std::string encode_reply(const Message& message, Fork fork);

/// Returns one line for a log, such as `Attack "15"`. It never shows a password.
std::string describe(const Message& message);

}  // namespace parlor::dialects::jungle
