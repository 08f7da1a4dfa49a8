#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "parlor/fields.h"
#include "parlor/game.h"

namespace parlor::cluster {

/// A segment holds a piece of one direction of a stream, and says how much of the other direction has arrived.
struct Segment {
  static constexpr bool packed = true;
  std::uint64_t offset = 0;
  std::string bytes{};
  std::uint64_t received = 0;
};
PARLOR_FIELDS(Segment, offset, bytes, received)

/// A Stream is one end of a channel whose messages arrive once and in order, over segments that may be lost or
/// repeated. Bytes are kept until they are acknowledged. If that takes too long, all of them are sent again.
class Stream {
 public:
  void write(std::string_view message);
  /// Call it until it returns nothing.
  std::optional<Segment> next_segment(Millis now);
  /// Returns when next_segment() will have a segment, if nothing more is written or received.
  std::optional<Millis> next_due() const;

  /// Returns false if the segment cannot be from the other end.
  bool receive(const Segment& segment, Millis now);
  /// The message is valid until the next call of receive().
  std::optional<std::string_view> read();

  std::uint64_t written() const { return kept_from_ + kept_.size(); }
  std::uint64_t acknowledged() const { return acknowledged_; }
  std::uint64_t backlog() const { return written() - acknowledged_; }

 private:
  std::uint64_t sendable() const;

  std::string kept_;
  std::uint64_t kept_from_ = 0;
  std::uint64_t acknowledged_ = 0;
  std::uint64_t sent_ = 0;
  std::optional<Millis> resend_at_;

  std::string arrived_;
  std::size_t read_ = 0;
  std::uint64_t received_ = 0;
  std::optional<Millis> acknowledge_at_;
};

}  // namespace parlor::cluster
