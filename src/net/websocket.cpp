#include "net/websocket.h"

#include <algorithm>

#include "base/text.h"

namespace parlor::net {
namespace {

constexpr std::size_t max_control_bytes = 125;
constexpr std::size_t full_message_bytes = 64 << 10;  // Many client libraries refuse messages of a megabyte.

constexpr std::uint16_t normal_closure = 1000;
constexpr std::uint16_t protocol_error = 1002;
constexpr std::uint16_t invalid_payload = 1007;
constexpr std::uint16_t message_too_big = 1009;

/// The other statuses are unassigned, or are meant only for an API to report.
bool may_be_sent(std::uint16_t status) {
  return (status >= 1000 && status <= 1003) || (status >= 1007 && status <= 1014) || (status >= 3000 && status <= 4999);
}

void append_big_endian(std::string& out, std::uint64_t value, int width) {
  while (width-- > 0) out += static_cast<char>(value >> (8 * width));
}

std::string frame_header(std::uint8_t opcode, std::size_t size) {
  std::string header{static_cast<char>(0x80 | opcode)};
  if (size < 126) return header + static_cast<char>(size);
  const bool short_form = size <= 0xffff;
  header += static_cast<char>(short_form ? 126 : 127);
  append_big_endian(header, size, short_form ? 2 : 8);
  return header;
}

}  // namespace

struct WebSocket::Header {
  Opcode opcode;
  bool final;
  bool has_reserved_bits;
  bool masked;
  std::uint64_t payload_size;
  std::size_t size;
};

std::optional<WebSocket::Header> WebSocket::read_header(std::span<const char> input) {
  if (input.size() < 2) return std::nullopt;
  const auto byte = [&](std::size_t index) -> unsigned { return static_cast<unsigned char>(input[index]); };
  Header header{static_cast<Opcode>(byte(0) & 0x0f),
                (byte(0) & 0x80) != 0,
                (byte(0) & 0x70) != 0,
                (byte(1) & 0x80) != 0,
                byte(1) & 0x7f,
                2};
  if (header.payload_size >= 126) {
    header.size += header.payload_size == 126 ? 2 : 8;
    if (input.size() < header.size) return std::nullopt;
    header.payload_size = 0;
    for (std::size_t index = 2; index < header.size; ++index)
      header.payload_size = header.payload_size << 8 | byte(index);
  }
  if (header.masked) header.size += 4;
  return input.size() < header.size ? std::nullopt : std::optional(header);
}

std::size_t WebSocket::receive(std::span<char> input) {
  std::size_t used = 0;
  while (used < input.size() && link_.open()) {
    const std::size_t step = frame_left_ > 0 ? continue_frame(input.subspan(used)) : begin_frame(input.subspan(used));
    if (step == 0) break;
    used += step;
  }
  return used;
}

std::size_t WebSocket::begin_frame(std::span<char> input) {
  const std::optional<Header> header = read_header(input);
  if (!header) return 0;
  if (!header->masked || header->has_reserved_bits) return reject_frame("it is unmasked or sets a reserved bit");
  std::ranges::copy(input.subspan(header->size - mask_.size(), mask_.size()), mask_.begin());
  const std::span<char> rest = input.subspan(header->size);

  switch (header->opcode) {
    case Opcode::close:
    case Opcode::ping:
    case Opcode::pong:
      if (!header->final || header->payload_size > max_control_bytes)
        return reject_frame("it is a split or long control");
      if (rest.size() < header->payload_size) return 0;
      unmask(rest.first(header->payload_size));
      receive_control(header->opcode, {rest.data(), header->payload_size});
      return header->size + header->payload_size;
    case Opcode::text:
    case Opcode::binary:
    case Opcode::continuation:
      if (message_.has_value() != (header->opcode == Opcode::continuation))
        return reject_frame("it is out of sequence");
      message_ = message_.value_or(header->opcode);
      final_frame_ = header->final;
      frame_left_ = header->payload_size;
      return header->size + continue_frame(rest);
  }
  return reject_frame("its opcode is unknown");
}

std::size_t WebSocket::continue_frame(std::span<char> input) {
  const std::span<char> piece = input.first(std::min<std::uint64_t>(frame_left_, input.size()));
  unmask(piece);
  frame_left_ -= piece.size();
  const Opcode kind = *message_;
  const bool last = final_frame_ && frame_left_ == 0;
  if (last) message_.reset();
  receive_piece(kind, {piece.data(), piece.size()}, frame_left_, last);
  return piece.size();
}

void WebSocket::unmask(std::span<char> payload) {
  // The compiler knows that the payload cannot overlap a local copy, so it can vectorize the loop.
  const std::array<char, 4> mask = mask_;
  for (std::size_t index = 0; index < payload.size(); ++index) {
    payload[index] = static_cast<char>(payload[index] ^ mask[index % 4]);
  }
  std::ranges::rotate(mask_, mask_.begin() + payload.size() % 4);
}

void WebSocket::receive_control(Opcode opcode, std::string_view payload) {
  // A ping does not reset the timeout before the hello, or in the middle of a message.
  if (!message_ && link_.has_sent_frame()) link_.note_frame(0);
  link_.count_request();
  if (opcode == Opcode::ping) send_frame(Opcode::pong, payload);
  if (opcode == Opcode::close) receive_close(payload);
}

void WebSocket::receive_close(std::string_view payload) {
  if (payload.size() == 1) return fail("its close status is cut short");
  if (!payload.empty()) {
    const auto status = static_cast<std::uint16_t>(bytes_of(payload)[0] << 8 | bytes_of(payload)[1]);
    if (!may_be_sent(status)) return fail("its close status is not one that may be sent");
    if (!admit_text(payload.substr(2))) return;
    close_status_ = status;
  }
  link_.close({dropped, "closed by the client"});
}

bool WebSocket::admit_text(std::string_view text) {
  if (is_utf8(text)) return true;
  close_status_ = invalid_payload;
  fail("its text is not UTF-8");
  return false;
}

void WebSocket::fail(std::string cause) { link_.close({"malformed", "bad WebSocket frame: " + std::move(cause)}); }

std::size_t WebSocket::reject_frame(std::string cause) {
  fail(std::move(cause));
  return 0;
}

std::string& WebSocket::binary_output() {
  std::string& output = link_.output();
  if (open_message_start_ && output.size() - *open_message_start_ >= full_message_bytes) finish_binary_message();
  if (!open_message_start_) open_message_start_ = output.size();
  return output;
}

void WebSocket::finish_binary_message() {
  if (!open_message_start_) return;
  std::string& output = link_.output();
  const std::size_t start = *std::exchange(open_message_start_, std::nullopt);
  output.insert(start, frame_header(static_cast<std::uint8_t>(Opcode::binary), output.size() - start));
}

void WebSocket::send_frame(Opcode opcode, std::string_view payload) {
  finish_binary_message();
  link_.output().append(frame_header(static_cast<std::uint8_t>(opcode), payload.size())).append(payload);
}

void WebSocket::send_close(const Refusal& reason) {
  std::uint16_t status = normal_closure;
  if (reason.code == "malformed") status = protocol_error;
  if (reason.code == "too_large") status = message_too_big;
  if (close_status_ != 0) status = close_status_;
  std::string payload;
  append_big_endian(payload, status, 2);
  send_frame(Opcode::close, payload + reason.code);
}

}  // namespace parlor::net
