#include "frontends/native/udp_traffic.h"

#include <algorithm>

#include "frontends/native/connection.h"

namespace parlor::native {
namespace {

constexpr std::size_t envelope_bytes = 32;
constexpr std::size_t max_relay_bytes = net::Channel::one_datagram_bytes;
constexpr std::size_t max_frame_bytes = 3 * net::Channel::one_datagram_bytes;
constexpr std::size_t max_tick_bytes = net::Channel::max_message_bytes - max_relay_bytes - envelope_bytes;
constexpr std::size_t max_repeated_frames = 32;

std::size_t total_bytes(const std::vector<NoticePtr>& notices, std::size_t more_for_each) {
  std::size_t bytes = 0;
  for (const NoticePtr& notice : notices) bytes += notice->data.size() + more_for_each;
  return bytes;
}

std::int64_t number_of(const Notice& tick) { return tick.data.node().items().next().integer(); }

}  // namespace

bool UdpTraffic::is_in_use() {
  if (channel_.works()) return !stall_.is_stalled(channel_.now());
  stall_.reset();
  return false;
}

bool UdpTraffic::send(const NoticePtr& notice) {
  if (notice->topic == Topic::tick) series_ = notice->series;
  if (!is_in_use() || !keep(notice)) {
    note_push_on_link(*notice);
    return false;
  }
  if (notice->topic != Topic::relay) stall_.note_sent(channel_.now());
  channel_.request_send();
  return true;
}

/// Returns false if the notice is not one for the channel, or does not fit.
bool UdpTraffic::keep(const NoticePtr& notice) {
  const std::size_t size = notice->data.size();
  if (notice->topic == Topic::frame) {
    if (size > max_frame_bytes) return false;
    if (frames_.size() == max_repeated_frames || total_bytes(frames_, 0) + size > max_frame_bytes) finish_on_link();
    frames_.push_back(notice);
    has_new_frame_ = true;
    return true;
  }
  if (!notice->may_be_lost) return false;
  if (notice->topic == Topic::tick) {
    if (size > max_tick_bytes) return false;
    tick_ = notice;
    is_tick_sent_ = false;
    return true;
  }
  if (size + envelope_bytes > max_relay_bytes) return false;
  if (total_bytes(relays_, envelope_bytes) + size + envelope_bytes > max_relay_bytes) send_relays();
  relays_.push_back(notice);
  return true;
}

void UdpTraffic::note_push_on_link(const Notice& notice) {
  if (notice.topic == Topic::tick) tick_.reset();  // A cumulative tick needs none of those before it.
  if (notice.reliable() || notice.shows_room()) finish_on_link();
  if (notice.topic == Topic::view || notice.topic == Topic::patch || notice.topic == Topic::left) {
    relays_.clear();
    stall_.reset();
    applied_tick_ = 0;
    series_ = 0;
    series_after_ = counts_.room_pushes + 1;
  }
}

void UdpTraffic::finish_on_link() {
  if (!tick_ && frames_.empty()) return;
  // The datagram still goes first, or a game with many events would get no use from the channel.
  const bool is_unsent = tick_ ? !is_tick_sent_ : has_new_frame_;
  if (is_unsent && is_in_use()) send_payload();
  std::string message;
  Writer out(message);
  if (tick_) {
    write_unreliable_push(out, counts_.room_pushes, *std::exchange(tick_, nullptr));
  } else {
    write_frames(out);
    first_frame_ += std::ssize(frames_);
    frames_.clear();
  }
  connection_.send(Data(std::move(message)));
}

void UdpTraffic::on_send_due() {
  if (!is_in_use()) {
    finish_on_link();
    relays_.clear();
  }
  send_payload();
}

void UdpTraffic::send_payload() {
  if (!channel_.allows_send()) return;
  const bool has_tick = tick_ && !std::exchange(is_tick_sent_, true);
  // Otherwise one player's relays could make the server repeat the others' frames without end.
  const bool has_frames = !frames_.empty() && (std::exchange(has_new_frame_, false) || relays_.empty());
  Writer out = channel_.begin(counts_.taken_notifies, (has_tick ? 1 : 0) + (has_frames ? 1 : 0) + relays_.size());
  if (has_tick) write_unreliable_push(out, counts_.room_pushes, *tick_);
  if (has_frames) write_frames(out);
  write_relays(out);
  channel_.send();
}

/// They fill a datagram, so they cannot wait. While the channel backs off, they may be dropped.
void UdpTraffic::send_relays() {
  if (!channel_.allows_send()) return relays_.clear();
  Writer out = channel_.begin(counts_.taken_notifies, relays_.size());
  write_relays(out);
  channel_.send();
}

void UdpTraffic::write_relays(Writer& out) {
  for (const NoticePtr& relay : relays_) write_unreliable_push(out, counts_.room_pushes, *relay);
  relays_.clear();
}

void UdpTraffic::write_frames(Writer& out) const {
  write_repeated_frames(out, counts_.room_pushes, first_frame_, frames_);
}

void UdpTraffic::on_payload(std::int64_t taken, Cursor messages) {
  if (taken >= first_frame_ + std::ssize(frames_)) throw BadValue("it has taken more frames than were sent");
  if (taken > taken_frames_) {
    taken_frames_ = taken;
    stall_.reset();
  }
  if (taken >= first_frame_) {
    frames_.erase(frames_.begin(), frames_.begin() + (taken + 1 - first_frame_));
    first_frame_ = taken + 1;
  }
  while (messages) connection_.receive_from_channel(messages.next());
}

AppliedTick UdpTraffic::acknowledge(const TickAcknowledgement& message) {
  if (message.after < series_after_) return {};
  if (message.tick > applied_tick_) {
    applied_tick_ = message.tick;
    stall_.reset();
  }
  if (tick_ && message.tick >= number_of(*tick_)) tick_.reset();
  return {series_, message.tick};
}

}  // namespace parlor::native
