#include "frontends/dialects/landlord/messages.h"

#include <fmt/format.h>

#include <array>
#include <boost/endian/conversion.hpp>
#include <boost/json/parse.hpp>
#include <charconv>

#include "base/surrogates.h"
#include "base/text.h"
#include "parlor/data.h"

namespace parlor::dialects::landlord {
namespace {

namespace json = boost::json;

constexpr std::size_t header_size = 4;

constexpr std::array type_names{"REQUEST_JOIN",  "AGREE_JOIN",   "READY_BEGIN",       "BEGIN_PLAY", "DEAL_CARDS",
                                "REFRESH_CARDS", "SEND_CARDS",   "ALLPLAYER_MESSAGE", "MY_MESSAGE", "LANLORD_CARDS",
                                "DESKTOP_CARDS", "CURRENT_SEND", "GAME_OVER"};

}  // namespace

std::optional<std::size_t> frame_size(std::string_view input) {
  if (input.size() < header_size) return std::nullopt;
  const std::size_t size = boost::endian::load_little_u32(bytes_of(input).data());
  if (size <= header_size || size > max_request_size) {
    throw BadValue(fmt::format("a frame has {} to {} bytes, not {}", header_size + 1, max_request_size, size));
  }
  return input.size() < size ? std::nullopt : std::optional(size);
}

Message decode(std::string_view frame) {
  boost::system::error_code error;
  const json::value body = json::parse(replace_lone_surrogates(frame.substr(header_size), "\ufffd"), error);
  if (error) throw BadValue("not JSON: " + error.message());
  if (!body.is_object()) throw BadValue("not a JSON object");

  Message message;
  if (const json::value* type = body.get_object().if_contains("msgType")) {
    if (!type->is_int64() || !std::in_range<std::int32_t>(type->get_int64())) {
      throw BadValue("msgType is not a 32-bit integer");
    }
    message.type = static_cast<Type>(type->get_int64());
  }
  if (const json::value* text = body.get_object().if_contains("msg"); text && !text->is_null()) {
    if (!text->is_string()) throw BadValue("msg is neither a string nor null");
    message.text.emplace(text->get_string().data(), text->get_string().size());
  }
  return message;
}

std::string encode(const Message& message) {
  std::string frame(header_size, '\0');
  frame += fmt::format(R"({{"msgType":{},"msg":{}}})", fmt::underlying(message.type), litjson::literal(message.text));
  boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(frame.data()),
                                  static_cast<std::uint32_t>(frame.size()));
  return frame;
}

std::string text_of(const PlayerRecord& player) {
  return fmt::format(R"({{"id":{},"nickName":{},"state":{},"cardsIds":{},"scale":{}}})", player.id,
                     litjson::literal(player.name), fmt::underlying(player.state), litjson::literal(player.cards),
                     fmt::underlying(player.side));
}

std::string text_of(std::span<const PlayerRecord> players) {
  std::vector<std::string> records;
  for (const PlayerRecord& player : players) records.push_back(text_of(player));
  return fmt::format("[{}]", fmt::join(records, ","));
}

std::string text_of(const doudizhu::Cards& cards) { return fmt::to_string(fmt::join(cards, ",")); }

std::optional<doudizhu::Cards> parse_cards(std::string_view text) {
  doudizhu::Cards cards;
  if (text.empty()) return cards;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data();;) {
    const auto [stop, error] = std::from_chars(next, end, cards.emplace_back());
    if (error != std::errc() || (stop != end && *stop != ',')) return std::nullopt;
    if (stop == end) return cards;
    next = stop + 1;
  }
}

std::string describe(const Message& message) {
  const auto number = static_cast<std::size_t>(message.type);
  const std::string type =
      number < type_names.size() ? type_names[number] : fmt::format("type {}", fmt::underlying(message.type));
  return fmt::format("{} {}", type, message.text ? quote(*message.text) : "null");
}

}  // namespace parlor::dialects::landlord
