#include "cluster/stream.h"

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "base/text.h"

namespace parlor::cluster {
namespace {

constexpr std::size_t size_bytes = 4;
constexpr std::uint64_t max_segment_bytes = 256 << 10;  // NATS takes up to 1 MiB by default.
constexpr std::uint64_t window_bytes = 2 << 20;
constexpr Millis acknowledge_after_ms = 10;  // With this delay, the acknowledgement can often travel with a reply.
constexpr Millis resend_after_ms = 150;

}  // namespace

void Stream::write(std::string_view message) {
  std::array<unsigned char, size_bytes> size{};
  boost::endian::store_little_u32(size.data(), static_cast<std::uint32_t>(message.size()));
  kept_.append(size.begin(), size.end()).append(message);
}

std::uint64_t Stream::sendable() const { return std::min(written(), acknowledged_ + window_bytes) - sent_; }

std::optional<Segment> Stream::next_segment(Millis now) {
  if (resend_at_ && *resend_at_ <= now) {
    sent_ = acknowledged_;
    resend_at_.reset();
  }
  const std::uint64_t size = std::min(sendable(), max_segment_bytes);
  if (size == 0 && !(acknowledge_at_ && *acknowledge_at_ <= now)) return std::nullopt;
  Segment segment{sent_, kept_.substr(sent_ - kept_from_, size), received_};
  sent_ += size;
  acknowledge_at_.reset();
  if (size > 0 && !resend_at_) resend_at_ = now + resend_after_ms;
  return segment;
}

std::optional<Millis> Stream::next_due() const {
  if (sendable() > 0) return 0;
  if (acknowledge_at_ && resend_at_) return std::min(acknowledge_at_, resend_at_);
  return acknowledge_at_ ? acknowledge_at_ : resend_at_;
}

bool Stream::receive(const Segment& segment, Millis now) {
  if (segment.received > written()) return false;
  if (segment.received > acknowledged_) {
    acknowledged_ = segment.received;
    sent_ = std::max(sent_, acknowledged_);
    resend_at_ = sent_ > acknowledged_ ? std::optional(now + resend_after_ms) : std::nullopt;
    // Acknowledged bytes are not erased at once, because a long backlog would then be moved with each acknowledgement.
    if (backlog() <= kept_.size() / 2) kept_.erase(0, acknowledged_ - std::exchange(kept_from_, acknowledged_));
  }
  if (segment.bytes.empty()) return true;
  if (!acknowledge_at_) acknowledge_at_ = now + acknowledge_after_ms;
  if (segment.offset > received_ || received_ - segment.offset >= segment.bytes.size()) return true;
  const std::string_view fresh = std::string_view(segment.bytes).substr(received_ - segment.offset);
  arrived_.erase(0, std::exchange(read_, 0)).append(fresh);
  received_ += fresh.size();
  return true;
}

std::optional<std::string_view> Stream::read() {
  const std::string_view rest = std::string_view(arrived_).substr(read_);
  if (rest.size() < size_bytes) return std::nullopt;
  const std::size_t size = boost::endian::load_little_u32(bytes_of(rest).data());
  if (rest.size() - size_bytes < size) return std::nullopt;
  read_ += size_bytes + size;
  return rest.substr(size_bytes, size);
}

}  // namespace parlor::cluster
