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

bool UdpTraffic::send(const NoticePtr& notice) {
  if (notice->topic == Topic::tick) series_ = notice->series;
  if (!works() || !keep(notice)) {
    note_push_on_link(*notice);
    return false;
  }
  if (channel_.allows_send()) send_payload();
  return true;
}

/// Returns false if the notice is not one for the channel, or does not fit.
bool UdpTraffic::keep(const NoticePtr& notice) {
  const std::size_t size = notice->data.size();
  if (notice->topic == Topic::frame) {
    if (size > max_frame_bytes) return false;
    if (frames_.size() == max_repeated_frames || total_bytes(frames_, 0) + size > max_frame_bytes) finish_on_link();
    frames_.push_back(notice);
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
  relays_.push_back(notice);
  while (total_bytes(relays_, envelope_bytes) > max_relay_bytes) relays_.erase(relays_.begin());
  return true;
}

void UdpTraffic::note_push_on_link(const Notice& notice) {
  if (notice.topic == Topic::tick) tick_.reset();  // A cumulative tick needs none of those before it.
  if (notice.reliable() || notice.shows_room()) finish_on_link();
  if (notice.topic == Topic::view || notice.topic == Topic::patch || notice.topic == Topic::left) {
    relays_.clear();
    series_ = 0;
    series_after_ = counts_.room_pushes + 1;
  }
}

void UdpTraffic::finish_on_link() {
  if (!tick_ && frames_.empty()) return;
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

void UdpTraffic::send_payload() {
  const bool has_tick = tick_ && !std::exchange(is_tick_sent_, true);
  Writer out = channel_.begin(counts_.taken_notifies, (has_tick ? 1 : 0) + (frames_.empty() ? 0 : 1) + relays_.size());
  if (has_tick) write_unreliable_push(out, counts_.room_pushes, *tick_);
  if (!frames_.empty()) write_frames(out);
  for (const NoticePtr& relay : relays_) write_unreliable_push(out, counts_.room_pushes, *relay);
  relays_.clear();
  channel_.send();
}

void UdpTraffic::write_frames(Writer& out) const {
  write_repeated_frames(out, counts_.room_pushes, first_frame_, frames_);
}

void UdpTraffic::on_payload(std::int64_t taken, Cursor messages) {
  if (taken >= first_frame_ + std::ssize(frames_)) throw BadValue("it has taken more frames than were sent");
  if (taken >= first_frame_) {
    frames_.erase(frames_.begin(), frames_.begin() + (taken + 1 - first_frame_));
    first_frame_ = taken + 1;
  }
  while (messages) connection_.receive_from_channel(messages.next());
}

void UdpTraffic::on_answer_due() {
  if (!works()) {
    finish_on_link();
    relays_.clear();
  }
  if (channel_.allows_send()) send_payload();
}

AppliedTick UdpTraffic::acknowledge(const TickAcknowledgement& message) {
  if (message.after < series_after_) return {};
  if (tick_ && message.tick >= number_of(*tick_)) tick_.reset();
  return {series_, message.tick};
}

}  // namespace parlor::native
