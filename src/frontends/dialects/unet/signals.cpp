#include "frontends/dialects/unet/signals.h"

#include "base/json.h"
#include "parlor/fields.h"

namespace parlor::dialects::unet {
namespace {

struct StringMsg {
  std::string str;
};
PARLOR_FIELDS(StringMsg, str)

/// The body travels as its text, so that it reaches another such client byte for byte.
struct Signal {
  std::optional<Id> id{};
  std::optional<std::string> json{};
  std::optional<std::string> str{};
};
PARLOR_FIELDS(Signal, id, json, str)

}  // namespace

Data parse_body(std::string_view body) {
  if (body.size() > max_body_size) throw BadValue("the body is too long for a frame");
  return body.empty() ? Data() : from_json(body);
}

Message string_message(std::string_view text, Id string_id) {
  return {string_id, to_json(encode(StringMsg{std::string(text)}).node())};
}

Data to_signal(const Message& message, Id string_id) {
  Signal signal{message.id, message.body};
  const Data value = parse_body(message.body);
  if (message.id == string_id && value.node().kind() == Kind::map) {
    if (const std::optional<Node> str = value.node().find("str"); str && str->kind() == Kind::text) {
      signal.str = str->text();
    }
  }
  return encode(signal);
}

Message from_signal(Node data, Id string_id) {
  const auto [id, json, str] = decode<Signal>(data);
  if (!json && !str) throw BadValue("expected str, or id and json");
  Message message = json ? Message{id.value_or(string_id), *json} : string_message(*str, string_id);
  parse_body(message.body);
  return message;
}

}  // namespace parlor::dialects::unet
