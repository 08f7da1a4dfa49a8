#include "frontends/native/transports.h"

#include <boost/endian/buffers.hpp>

namespace parlor::native {
namespace {

void append_frame(std::string& out, std::string_view message) {
  const boost::endian::little_uint32_buf_t count(static_cast<std::uint32_t>(message.size()));
  out.append(reinterpret_cast<const char*>(count.data()), sizeof count).append(message);
}

}  // namespace

void TcpConnection::transmit(std::string_view message) { append_frame(link().output(), message); }

void WebSocketConnection::receive_piece(Opcode kind, std::string_view piece, std::uint64_t expected, bool last) {
  if (!use_encoding(kind == Opcode::text ? Encoding::json : Encoding::msgpack)) return;
  const std::string_view input = unfinished_.empty() ? piece : unfinished_.append(piece);
  std::size_t used = 0;
  if (kind == Opcode::binary) {
    used = receive_frames(input);
  } else if (admit_size(std::max(expected, input.size() + expected)) && last) {  // The sum can overflow.
    if (admit_text(input)) receive_message(input);
    used = input.size();
  }
  if (last && used < input.size()) link().close({"malformed", "a binary WebSocket message must hold whole frames"});
  if (used > 0 || unfinished_.empty()) std::string(input.substr(used)).swap(unfinished_);
}

void WebSocketConnection::transmit(std::string_view message) {
  if (encoding() == Encoding::json) {
    send_text(message);
  } else {
    append_frame(binary_output(), message);
  }
}

void WebSocketConnection::say_goodbye(const Refusal& reason) {
  if (reason.code != net::dropped) send_bye(reason);
  send_close(reason);
}

}  // namespace parlor::native
