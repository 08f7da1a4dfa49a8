#pragma once

#include "net/link.h"
#include "net/udp/back_off.h"
#include "net/udp/channel_set.h"

namespace parlor::net {

/// The server's end of the UDP channel beside one link. It carries messages that may be lost, doubled or reordered,
/// and knows whether they get through. What comes in counts against the link's limits. docs/udp.md has the protocol.
class Channel {
 public:
  /// A payload whose messages have no more than this many bytes is not split.
  static constexpr std::size_t one_datagram_bytes = Cipher::max_payload_bytes - 32;
  /// One payload can have this many bytes of messages.
  static constexpr std::size_t max_message_bytes = 8 * one_datagram_bytes;

  /// What a client needs to use the channel.
  struct Secrets {
    ChannelId id = 0;
    ChannelKey client_key{};
    ChannelKey server_key{};
  };

  /// The link guards these calls.
  class Receiver {
   public:
    /// The client has taken so many repeated items. Throws BadValue for a malformed message, which ends the link.
    virtual void on_payload(std::int64_t taken, Cursor messages) = 0;
    /// The receiver should send a payload, even an empty one, since the client needs to hear that its own arrive.
    virtual void on_send_due() = 0;

   protected:
    ~Receiver() = default;
  };

  /// Makes up new secrets, and writes them to `secrets`.
  Channel(ChannelSet& set, Link& link, Receiver& receiver, Secrets& secrets);
  ~Channel();
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  Millis now() const { return set_->loop().now(); }
  /// Returns whether the client has lately got a datagram, and has said so in one.
  bool works() const;
  /// Asks for one call of on_send_due(), at the end of the iteration.
  void request_send();
  /// Call it before each payload that could wait for the next. It returns false for some while many are lost.
  bool allows_send() { return back_off_.allows_send(now() - sent_at_); }

  /// Begins a payload. Write that many messages, and then call send().
  Writer begin(std::int64_t taken, std::size_t messages);
  void send();

 private:
  friend class ChannelSet;

  /// An address that has sent the newest datagram, and has not yet shown that it also receives.
  struct Candidate {
    platform::Path path;
    std::array<std::uint8_t, 8> token{};
    std::size_t credit_bytes = 0;  // It has sent this much more than it was sent.
  };

  Cipher make_cipher(Secrets& secrets);
  void receive(const platform::Path& path, std::string_view datagram);
  void read_payload(const platform::Path& path, std::string_view payload);
  void note_report(std::int64_t newest, std::int64_t received);
  void challenge(const platform::Path& path, std::size_t received_bytes, bool is_newest);
  void check_response(const platform::Path& path, std::string_view token);
  void run_requested_send();
  void send_in_parts(std::string_view payload);
  void seal_and_send(const platform::Path& path, std::string_view payload);

  ChannelSet* set_;
  Link& link_;
  Receiver& receiver_;
  Cipher cipher_;
  std::optional<platform::Path> path_;
  std::unique_ptr<Candidate> candidate_;
  BackOff back_off_;
  std::int64_t newest_reported_ = 0;
  Millis reported_at_ = 0;  // At this time `newest_reported_` last rose.
  Millis sent_at_ = 0;
  bool is_send_requested_ = false;
};

}  // namespace parlor::net
