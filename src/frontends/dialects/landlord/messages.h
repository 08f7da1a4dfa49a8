// The frames and payloads of the Dou Dizhu tutorial ("LandlordServerDemo").
#pragma once

#include <cstdint>
#include <span>

#include "frontends/dialects/landlord/litjson.h"
#include "games/doudizhu/cards.h"

namespace parlor::dialects::landlord {

// These sizes are in bytes, and include the header.
inline constexpr std::size_t max_request_size = 64 << 10;
inline constexpr std::size_t client_buffer_size = 512;  // After a longer frame, the client never receives again.

/// A name may take this many bytes of a frame, so that a list of three players and one hand fits the client's buffer.
inline constexpr std::size_t max_name_size = 56;

/// These are in the order of their numbers, which start at 0. Any 32-bit value may arrive.
enum class Type : std::int32_t {
  request_join,
  agree_join,
  ready_begin,
  begin_play,
  deal_cards,
  refresh_cards,
  send_cards,
  all_players,
  my_message,
  landlord_cards,
  desktop_cards,
  current_send,
  game_over,
};

struct Message {
  Type type = Type::request_join;
  litjson::String text{};
  bool operator==(const Message&) const = default;
};

enum class PlayerState : std::int32_t { not_ready, ready, played, passed };
enum class Side : std::int32_t { peasant, landlord };

struct PlayerRecord {
  std::int32_t id = 0;
  litjson::String name{};
  PlayerState state = PlayerState::not_ready;
  litjson::String cards{};
  Side side = Side::peasant;
};

/// Returns the size of the frame at the start of `input`, once all of it is there. Throws BadValue if its length is
/// impossible.
std::optional<std::size_t> frame_size(std::string_view input);

/// Decodes one whole frame. As in LitJson, missing keys are 0 or null and unknown ones are dropped. Throws BadValue,
/// whose message holds none of the frame's text.
Message decode(std::string_view frame);

/// Returns one whole frame.
std::string encode(const Message& message);

// These make the text of a message.
std::string text_of(const PlayerRecord& player);
std::string text_of(std::span<const PlayerRecord> players);
std::string text_of(const doudizhu::Cards& cards);

/// `text` must be empty, or be numbers joined by commas. Otherwise this returns nothing. The game decides whether the
/// numbers are cards.
std::optional<doudizhu::Cards> parse_cards(std::string_view text);

/// Returns one line for a log, such as `SEND_CARDS "0,1"`.
std::string describe(const Message& message);

}  // namespace parlor::dialects::landlord
