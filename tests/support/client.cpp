#include "support/client.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <boost/json/serialize.hpp>

#include "base/json.h"
#include "base/patch.h"
#include "base/text.h"

namespace parlor::test {
namespace {

std::size_t count_at(std::string_view bytes) { return boost::endian::load_little_u32(bytes_of(bytes).data()); }

}  // namespace

std::string counted(std::string_view message) {
  std::string frame(4, '\0');
  boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(frame.data()), std::uint32_t(message.size()));
  return frame.append(message);
}

std::string websocket_frame(unsigned first_byte, std::string_view payload) {
  constexpr std::string_view mask = "\x11\x82\x33\xf4";
  const std::size_t size = payload.size();
  const int width = size < 126 ? 0 : size < 65536 ? 2 : 8;
  std::string frame{char(first_byte), char(0x80 | (width == 0 ? size : width == 2 ? 126 : 127))};
  for (int byte = width - 1; byte >= 0; --byte) frame += char(size >> (8 * byte));
  frame += mask;
  for (std::size_t index = 0; index < size; ++index) frame += char(payload[index] ^ mask[index % 4]);
  return frame;
}

std::pair<unsigned, std::string> read_websocket_frame(const Socket& socket) {
  const std::string head = socket.read(2);
  std::size_t size = bytes_of(head)[1];
  if (size >= 126) {
    const std::string wide = socket.read(std::exchange(size, 0) == 126 ? 2 : 8);
    for (const unsigned char byte : bytes_of(wide)) size = size << 8 | byte;
  }
  return {bytes_of(head)[0], socket.read(size)};
}

Client::Client(const host::Ports& ports, Transport transport, bool ipv6)
    : transport_(transport), socket_(ports.at(uses_websocket() ? "http" : "tcp"), ipv6) {
  if (!uses_websocket()) return;
  socket_.write(
      "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: keep-alive, Upgrade\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n");
  std::string response;
  while (!response.ends_with("\r\n\r\n")) response += socket_.read(1);
  if (response.find("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=") == std::string::npos) throw std::runtime_error(response);
}

std::string Client::encoded(std::string_view message) const {
  return std::string(uses_json() ? message : from_json(message).encoded());
}

std::string Client::framed(std::string_view encoded_message) const {
  if (transport_ == Transport::ws_json) return websocket_frame(0x81, encoded_message);
  return uses_websocket() ? websocket_frame(0x82, counted(encoded_message)) : counted(encoded_message);
}

std::string Client::read_message() {
  if (!uses_websocket()) return socket_.read(count_at(socket_.read(4)));
  if (frames_.empty()) {
    auto [first_byte, payload] = read_websocket_frame(socket_);
    if (first_byte == 0x88) throw Closed();
    if (first_byte != (uses_json() ? 0x81 : 0x82)) throw std::runtime_error("a WebSocket frame of the wrong kind");
    if (uses_json()) return payload;
    frames_ = std::move(payload);
  }
  std::string message = frames_.substr(4, count_at(frames_));
  frames_.erase(0, 4 + message.size());
  return message;
}

Json Client::next() {
  const std::string bytes = read_message();
  Json message = uses_json() ? json(bytes) : json_of(Node(bytes));
  if ((message.at(0) == 1 || message.at(0) == 2) && message.at(1) != 0) {
    if (message.at(1) != ++seen) throw std::runtime_error("a gap in SEQ at " + serialize(message));
  }
  if (message.at(0) == 2) {
    if (message.at(2) == "view") view_ = ticks_.take_view(data_of(message.at(3)).node());
    if (message.at(2) == "patch") view_ = apply_patch(view_.node(), data_of(message.at(3)).node());
    if (message.at(2) == "tick") view_ = ticks_.after_tick(view_.node(), data_of(message.at(3)).node());
    if (message.at(2) == "view") entities.clear();
    if (message.at(2) == "tick" && message.at(3).as_array().size() == 5)
      ticks_.apply_entities(entities, data_of(message.at(3).at(4)).node());
    unread_pushes.push_back(message);
  }
  return message;
}

Json Client::hello(std::string_view fields) {
  send(fmt::format("[0,{}]", fields));
  const Json message = next();
  if (message.at(0) != 0) throw std::runtime_error("no welcome but " + serialize(message));
  token = text_of(message.at(1).at("session"));
  return message.at(1);
}

Json Client::resume(const Client& earlier, bool with_seen) {
  seen = with_seen ? earlier.seen : 0;
  last_call = earlier.last_call;
  Json welcome = hello(fmt::format(R"({{"protocol":1,"resume":"{}"{}}})", earlier.token,
                                   with_seen ? fmt::format(R"(,"seen":{})", seen) : ""));
  if (welcome.at("resumed") == false) seen = 0;
  return welcome;
}

std::int64_t Client::send_call(std::string_view route, std::string_view args) {
  send(fmt::format(R"([1,{},"{}",{}])", ++last_call, route, args));
  return last_call;
}

Json Client::reply_to(std::int64_t call) {
  for (;;) {
    Json message = next();
    if (message.at(0) == 1 && message.at(2) == call) return message;
  }
}

Json Client::call(std::string_view route, std::string_view args) {
  const Json reply = reply_to(send_call(route, args));
  if (!reply.at(3).is_null()) throw std::runtime_error(fmt::format("{} was refused: {}", route, serialize(reply)));
  return reply.at(4);
}

std::string Client::refusal(std::string_view route, std::string_view args) {
  const Json error = reply_to(send_call(route, args)).at(3);
  return error.is_null() ? "" : text_of(error.at("code"));
}

Json Client::push(std::string_view topic) {
  for (;; next()) {
    const auto found =
        std::ranges::find_if(unread_pushes, [&](const Json& push) { return push.at(2).as_string() == topic; });
    if (found == unread_pushes.end()) continue;
    Json data = found->at(3);
    unread_pushes.erase(found);
    return data;
  }
}

void Client::await(std::string_view pointer, std::string_view value) {
  for (;; next()) {
    boost::system::error_code missing;
    const Json now = view();
    const Json* found = now.find_pointer(pointer, missing);
    if (found && *found == json(value)) return;
  }
}

std::string Client::bye() {
  Json last;
  try {
    for (;;) last = next();
  } catch (const Closed&) {
    return last.is_array() && last.at(0) == 4 ? text_of(last.at(1)) : "no bye";
  }
}

}  // namespace parlor::test
