#include "frontends/dialects/jungle/frames.h"

#include "base/length_prefix.h"

namespace parlor::dialects::jungle {
namespace {

constexpr std::size_t code_size = 4;

constexpr std::array action_names{"None",       "Login",    "Register",  "ListRoom",     "CreateRoom", "JoinRoom",
                                  "UpdateRoom", "QuitRoom", "StartGame", "ShowTimer",    "StartPlay",  "Move",
                                  "Shoot",      "Attack",   "GameOver",  "UpdateResult", "QuitBattle"};

/// Converts to or from the fork's numbering.
Action renumbered(Action action, Fork fork) {
  if (fork != Fork::xubaigame) return action;
  if (action == Action::update_room) return Action::quit_room;
  return action == Action::quit_room ? Action::update_room : action;
}

}  // namespace

std::optional<std::size_t> request_size(std::string_view input) {
  return prefixed_size(input, 2 * code_size, max_request_length);
}

Message decode_request(std::string_view frame, Fork fork) {
  frame.remove_prefix(length_prefix_size + code_size);
  const Action action{boost::endian::load_little_s32(bytes_of(frame).data())};
  return {renumbered(action, fork), std::string(frame.substr(code_size))};
}

std::string encode_reply(const Message& message, Fork fork) {
  return prefixed_frame(static_cast<std::int32_t>(renumbered(message.action, fork)), message.text);
}

std::string describe(const Message& message) {
  const auto number = static_cast<std::size_t>(message.action);
  // A fork with other numbers may send a password under any code.
  if (number >= action_names.size()) return fmt::format("action {}", static_cast<std::int32_t>(message.action));
  const bool secret = message.action == Action::login || message.action == Action::sign_up;
  return fmt::format("{} {}", action_names[number], secret ? "***" : quote(message.text));
}

}  // namespace parlor::dialects::jungle
