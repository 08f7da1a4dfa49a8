#pragma once

#include <array>
#include <cstdint>

#include "net/link.h"

namespace parlor::net {

/// Implements the server's side of RFC 6455 after the handshake. It unmasks in the loop's read buffer and passes
/// messages on in pieces. So it holds no buffer, and the subclass must limit the size of a message.
class WebSocket : public Protocol {
 public:
  std::size_t receive(std::span<char> input) final;
  void before_write() final { finish_binary_message(); }

 protected:
  enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

  explicit WebSocket(Link& link) : link_(link) {}

  /// `expected` is how many more bytes of this message are known to be on their way.
  virtual void receive_piece(Opcode kind, std::string_view piece, std::uint64_t expected, bool last) = 0;

  /// Call this for each whole text message. If the text is not UTF-8, it closes the link and returns false.
  bool admit_text(std::string_view text);

  void send_text(std::string_view text) { send_frame(Opcode::text, text); }
  /// Returns the buffer to append binary output to. The output of one iteration is sent as one message, or as a few if
  /// it is large.
  std::string& binary_output();
  void send_close(const Refusal& reason);

 private:
  struct Header;
  static std::optional<Header> read_header(std::span<const char> input);

  std::size_t begin_frame(std::span<char> input);
  std::size_t continue_frame(std::span<char> input);
  void receive_control(Opcode opcode, std::string_view payload);
  void receive_close(std::string_view payload);
  void unmask(std::span<char> payload);
  void finish_binary_message();
  void send_frame(Opcode opcode, std::string_view payload);
  void fail(std::string cause);
  /// Closes the link, and returns 0 as the number of bytes used.
  std::size_t reject_frame(std::string cause);

  Link& link_;
  std::uint64_t frame_left_ = 0;
  /// The unfinished binary message starts at this offset of the output.
  std::optional<std::size_t> open_message_start_;
  std::optional<Opcode> message_;   // This is the kind of the message being received.
  std::array<char, 4> mask_{};      // It is rotated so that its first byte is the next to apply.
  std::uint16_t close_status_ = 0;  // It is set if the reason for closing does not imply the status.
  bool final_frame_ = false;
};

}  // namespace parlor::net
