// The simulation, the fuzzer and the benchmarks share this client. It follows docs/udp.md.
#pragma once

#include <deque>

#include "net/udp/back_off.h"
#include "net/udp/cipher.h"

namespace parlor::udp {

/// The client's end of the channel beside one link whose welcome says `udp`. It has no socket and no clock of its own.
/// It throws BadValue if the server breaks the protocol.
class ClientEnd {
 public:
  class Owner {
   public:
    virtual Millis now() const = 0;
    virtual void send_on_link(std::string_view message) = 0;
    virtual void send_datagram(std::string_view datagram) = 0;
    /// Returns the tick of the client's room, or nothing unless it is in a game with ticks.
    virtual std::optional<std::int64_t> room_tick() const = 0;
    /// Takes a `tick`, `frame` or `relay` that did not come as an ordinary push.
    virtual void take_push(std::string_view topic, Node data) = 0;

   protected:
    ~Owner() = default;
  };

  explicit ClientEnd(Owner& owner) : owner_(owner) {}

  /// Asks for the channel, unless it has done so.
  void open();
  bool is_open() const { return cipher_.has_value(); }
  /// Returns the port that the server has named, if it has.
  std::optional<std::uint16_t> port() const { return port_; }
  bool works() const;

  /// Call it for each message on the link. Returns whether that was one of the channel's, and needs nothing more.
  bool receive_from_link(Node message);
  void receive_datagram(std::string_view datagram);

  /// Sends a notify that arrives once and in order.
  void repeat(std::string_view route, Node data);
  /// Call it before a call, so that the call does not overtake those notifies.
  void finish_on_link();
  /// Call it at least every 50 ms while the channel is needed.
  void keep_alive();

  // A fuzzer makes its own datagrams with these two, once the channel is open.
  /// Returns the start of a payload that goes on with so many messages.
  std::string begin_payload(std::size_t messages) const;
  std::string seal(std::string_view payload);

 private:
  struct Item {
    std::string route;
    Data data;
  };
  struct Parts {
    std::uint64_t first_sequence = 0;
    std::vector<std::string> bytes{};  // A part that has not come is empty.
  };

  void take_grant(Node grant);
  void read_payload(std::string_view payload, std::uint64_t sequence);
  void take_part(Cursor part, std::uint64_t sequence);
  void note_report(std::int64_t newest, std::int64_t received);
  bool take_message(Node message);
  void take_frames(std::int64_t first, Cursor frames);

  std::vector<std::string> item_messages() const;
  void send();

  Owner& owner_;
  bool has_asked_ = false;
  std::optional<net::Cipher> cipher_;
  std::optional<std::uint16_t> port_;
  net::BackOff back_off_;
  Parts parts_;

  std::int64_t newest_reported_ = 0;
  Millis reported_at_ = 0;  // At this time `newest_reported_` last rose, or else the channel opened.
  Millis sent_at_ = 0;

  std::int64_t room_pushes_ = 0;
  std::int64_t taken_frames_ = 0;
  std::deque<Item> items_;  // These are neither acknowledged nor sent on the link.
  std::int64_t first_item_ = 1;
};

}  // namespace parlor::udp
