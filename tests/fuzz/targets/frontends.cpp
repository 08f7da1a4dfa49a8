// Sends any bytes to each frontend. In a dialect's script, client 3 is a native one, so that the two meet in rooms.
#include <charconv>

#include "base/inspect.h"
#include "base/length_prefix.h"
#include "frontends/dialects/arpg/frames.h"
#include "frontends/dialects/gomoku/messages.h"
#include "frontends/dialects/jungle/frames.h"
#include "frontends/dialects/landlord/messages.h"
#include "frontends/dialects/unet/frames.h"
#include "fuzz/targets.h"
#include "fuzz/targets/conversation.h"
#include "host/web_client.h"
#include "net/http.h"

namespace parlor::fuzz {
namespace {

std::string little_endian(std::size_t number, int width = 4) {
  std::string bytes;
  for (int index = 0; index < width; ++index) {
    bytes += static_cast<char>(number);
    number >>= 8;
  }
  return bytes;
}

std::string counted(std::string_view bytes) { return little_endian(bytes.size()).append(bytes); }

/// A frame's codes come first in its payload, in decimal.
std::size_t take_code(std::string_view& payload) {
  const std::string_view digits = take_until(payload, " ");
  std::int64_t code = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), code);
  return code;
}

/// Returns what is left after the last whole frame.
std::string_view each_frame(std::string_view output, const auto& size_of, const auto& check) {
  while (const std::optional<std::size_t> size = size_of(output)) {
    check(output.substr(0, *size));
    output.remove_prefix(*size);
  }
  return output;
}

void check_message(std::string_view message) {
  const Data value = message.starts_with('[') ? from_json(message) : Data(std::string(message));
  const std::optional<Flaw> flaw = inspect(value.encoded());
  require(!flaw, "the server sent a message in which {}", flaw ? flaw->cause : "");
  const bool is_reply = sim::item(value.node(), 0).integer() == 1;
  if (!is_reply || sim::item(value.node(), 3).kind() == Kind::null) return;
  const std::string_view code = sim::field(sim::item(value.node(), 3), "code").text();
  require(code != "game_error" && code != "unavailable", "a call has ended in {}", value.node());
}

std::string_view check_messages(std::string_view output) {
  return each_frame(
      output, [](std::string_view rest) { return prefixed_size(rest, 1, 1 << 20); },
      [](std::string_view frame) { check_message(frame.substr(length_prefix_size)); });
}

/// JSON is a text message and a MessagePack list a binary one. Anything else brings the first byte of its frame.
std::string websocket_frame(std::string_view payload) {
  if (payload.empty()) return "";
  const bool is_text = payload.starts_with('[');
  const bool is_binary = (payload[0] & 0xf8) == 0x90;
  std::string frame(1, is_text ? '\x81' : is_binary ? '\x82' : payload[0]);
  const std::string body = is_binary ? counted(payload) : std::string(payload.substr(is_text ? 0 : 1));
  frame += static_cast<char>(0x80 | std::min<std::size_t>(body.size(), 126));
  if (body.size() >= 126) frame += {static_cast<char>(body.size() >> 8), static_cast<char>(body.size())};
  constexpr std::string_view mask = "mask";
  frame += mask;
  for (std::size_t index = 0; index < body.size(); ++index) frame += static_cast<char>(body[index] ^ mask[index % 4]);
  return frame;
}

void check_web_output(std::string_view output) {
  if (output.find("\r\n\r\n") == std::string_view::npos) return;
  const std::string_view head = take_until(output, "\r\n\r\n");
  require(head.starts_with("HTTP/1.1 "), "the response has no status line");
  if (!head.starts_with("HTTP/1.1 101")) return;
  for (bool closed = false; output.size() >= 2;) {
    require(!closed, "a WebSocket frame follows the close");
    const std::span bytes = bytes_of(output);
    const std::size_t head_size = bytes[1] < 126 ? 2 : bytes[1] == 126 ? 4 : 10;
    if (output.size() < head_size) return;
    std::size_t size = head_size == 2 ? bytes[1] : 0;
    for (const unsigned char byte : bytes.subspan(2, head_size - 2)) size = size << 8 | byte;
    if (output.size() - head_size < size) return;
    const std::string_view body = output.substr(head_size, size);
    output.remove_prefix(head_size + size);
    switch (bytes[0]) {
      case 0x81: check_message(body); break;
      case 0x82: require(check_messages(body).empty(), "a binary message ends within a frame"); break;
      case 0x88: closed = true; [[fallthrough]];
      case 0x8a: require(size <= 125, "a control frame is too long"); break;
      default: require(false, "a WebSocket frame starts with {:#x}", bytes[0]);
    }
  }
}

void converse(Machine& machine, const Script& script, const std::array<Frontend, Script::clients>& frontends) {
  Conversation conversation(machine, frontends);
  for (const Step& step : script.steps) conversation.take(step);
  conversation.hang_up();
  machine.expect_to_empty();
  conversation.check_output();
}

/// The heading may have `o` or `x`, for a fork of `jungle`, and `s`, for the settings that are off by default.
void converse_in_dialect(const Script& script, std::string_view name, decltype(Frontend::frame) frame,
                         decltype(Frontend::check) check) {
  using dialects::jungle::Fork;
  using dialects::unet::Handling;
  sim::Backend::Observer nobody;
  Machine machine(script, nobody);
  const Fork fork = script.has('o') ? Fork::okzkx : script.has('x') ? Fork::xubaigame : Fork::none;
  machine.settings.jungle = {fork, script.has('s'), script.has('s')};
  machine.settings.unet.ids = {{2, Handling::echo}, {3, Handling::relay}};
  if (script.has('s')) machine.settings.unet.hello_ms = 500;
  machine.start();
  machine.dialect = std::ranges::find(host::known_dialects, name, &host::Dialect::name)
                        ->open(machine.settings, machine.server().services());
  const Frontend frontend{[&](net::Link& link, auto& local) { return machine.dialect(link, local.context); },
                          std::move(frame), std::move(check)};
  converse(machine, script, {frontend, frontend, frontend, tcp_frontend()});
}

}  // namespace

Frontend tcp_frontend() { return {sim::Server::make_tcp_protocol, counted, check_messages}; }

/// Clients 0 and 1 come to the TCP port, and 2 and 3 to the HTTP port.
void fuzz_native(const Script& script) {
  const auto page = [](const net::Request& request, const net::Responder& respond) {
    respond(host::web_client_page(request.path));
  };
  net::Site site{page, "/ws", {}, {"https://example.com"}};
  sim::Backend::Observer nobody;
  Machine machine(script, nobody);
  machine.start();
  site.websocket = [&](net::Link& link) {
    return machine.server().on(link.loop()).frontend.make_websocket_protocol(link);
  };
  const Frontend web{[&](net::Link& link, auto&) { return net::make_http_protocol(link, site); }, websocket_frame,
                     check_web_output};
  converse(machine, script, {tcp_frontend(), tcp_frontend(), web, web});
}

void fuzz_gomoku(const Script& script) {
  namespace wire = dialects::gomoku;
  const auto frame = [](std::string_view payload) {
    const std::size_t type = take_code(payload);
    return little_endian(4 + payload.size(), 2).append(little_endian(type, 2)).append(payload);
  };
  converse_in_dialect(script, "gomoku", frame, [](std::string_view output) {
    wire::Flavor flavor;
    while (const std::optional<wire::Frame> next = wire::next_frame(output)) {
      wire::describe(wire::decode(*next, flavor).value());
      output.remove_prefix(next->size);
    }
  });
}

void fuzz_landlord(const Script& script) {
  namespace wire = dialects::landlord;
  const auto frame = [](std::string_view payload) { return little_endian(4 + payload.size()).append(payload); };
  converse_in_dialect(script, "landlord", frame, [](std::string_view output) {
    each_frame(output, wire::frame_size, [](std::string_view sent) {
      require(sent.size() <= wire::client_buffer_size, "a frame would leave the client deaf");
      wire::describe(wire::decode(sent));
    });
  });
}

void fuzz_jungle(const Script& script) {
  const auto frame = [](std::string_view payload) {
    const std::size_t action = take_code(payload);
    return counted(little_endian(1).append(little_endian(action)).append(payload));
  };
  const auto size_of = [](std::string_view rest) {
    return prefixed_size(rest, 4, 4 + dialects::jungle::max_text_size);
  };
  converse_in_dialect(script, "jungle", frame, [&](std::string_view output) {
    each_frame(output, size_of, [](std::string_view sent) {
      // Under any code that is no request, the machine's own handler echoes whatever bytes it is given.
      using enum dialects::jungle::Action;
      const auto is_sent = [&](auto action) { return sent.substr(4, 4) == little_endian(static_cast<int>(action)); };
      const bool shows_users_text = std::ranges::any_of(std::array{login, list_room, join_room, move, shoot}, is_sent);
      require(!shows_users_text || is_utf8(sent.substr(8)), "a text is not UTF-8");
    });
  });
}

void fuzz_arpg(const Script& script) {
  namespace wire = dialects::arpg;
  const auto frame = [](std::string_view payload) {
    std::string head = little_endian(take_code(payload));
    head += little_endian(take_code(payload));
    std::size_t count = payload.size();
    for (; count >= 0x80; count >>= 7) head += static_cast<char>(count | 0x80);
    head += static_cast<char>(count);
    return little_endian(4 + head.size() + payload.size()).append(head).append(payload);
  };
  converse_in_dialect(script, "arpg", frame, [](std::string_view output) {
    each_frame(output, wire::frame_size, [](std::string_view sent) {
      const std::string_view text = wire::decode(sent).text;
      require(text.size() <= wire::max_text && is_utf8(text), "the client cannot read the text {}", quote(text));
    });
  });
}

void fuzz_unet(const Script& script) {
  namespace wire = dialects::unet;
  const auto frame = [](std::string_view payload) {
    const std::size_t id = take_code(payload);
    return counted(little_endian(id, 2).append(payload));
  };
  converse_in_dialect(script, "unet", frame, [&](std::string_view output) {
    each_frame(output, wire::frame_size, [&](std::string_view sent) {
      const std::string body = wire::decode_frame(sent).body;
      if (!body.empty() && !script.has('h')) from_json(body);  // A handler may send any bytes.
    });
  });
}

}  // namespace parlor::fuzz
