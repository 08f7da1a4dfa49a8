#pragma once

#include "frontends/native/messages.h"
#include "frontends/native/stall_timer.h"

namespace parlor::native {

class Connection;

/// What both ends of a link count, so that they can put its two transports in order.
struct LinkCounts {
  std::int64_t room_pushes = 0;     // These went as ordinary pushes on the link.
  std::int64_t taken_notifies = 0;  // These are the repeated ones that have run.
};

/// Sends a link's ticks, frames and unreliable relays over its channel, and keeps those that the client may still need.
/// Only a link that has opened a channel has one.
class UdpTraffic final : net::Channel::Receiver {
 public:
  UdpTraffic(Connection& connection, net::ChannelSet& channels, net::Link& link, const LinkCounts& counts,
             net::Channel::Secrets& secrets)
      : connection_(connection), counts_(counts), channel_(channels, link, *this, secrets) {}

  /// Returns whether pushes go by the channel just now.
  bool is_in_use();

  /// Takes each push. Returns false if it has to go on the link, and has then sent there what must come before it.
  bool send(const NoticePtr& notice);
  /// Sends on the link what the client has not acknowledged, so that the link's next message cannot overtake it.
  void finish_on_link();

  /// Returns what the room should hear of it.
  AppliedTick acknowledge(const TickAcknowledgement& message);

 private:
  void on_payload(std::int64_t taken, Cursor messages) override;
  void on_send_due() override;

  bool keep(const NoticePtr& notice);
  void note_push_on_link(const Notice& notice);
  void send_payload();
  void send_relays();
  void write_relays(Writer& out);
  void write_frames(Writer& out) const;

  Connection& connection_;
  const LinkCounts& counts_;
  net::Channel channel_;
  StallTimer stall_;

  NoticePtr tick_;  // This is the last one, until it is acknowledged.
  bool is_tick_sent_ = false;
  std::int64_t applied_tick_ = 0;
  std::int64_t series_ = 0;
  std::int64_t series_after_ = 0;  // A client that has had fewer room pushes may be in an earlier series.

  std::vector<NoticePtr> frames_;  // These are not acknowledged.
  std::int64_t first_frame_ = 1;   // This is the first one's number among the link's repeated items.
  std::int64_t taken_frames_ = 0;
  bool has_new_frame_ = false;

  std::vector<NoticePtr> relays_;  // These wait for the next payload.
};

}  // namespace parlor::native
