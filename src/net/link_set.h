#pragma once

#include <atomic>
#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "net/link.h"

namespace parlor::net {

struct LinkLimits {
  Millis timeout_ms = 30'000;
  Millis hello_timeout_ms = 10'000;
  std::int64_t max_output_bytes = 4 << 20;
  std::int64_t max_total_output_bytes = 1 << 30;
  std::int64_t input_bytes_per_second = 1 << 20;
  std::int64_t requests_per_second = 1000;
};

/// Counts the traffic of one loop. A link may end on another loop than it began on, so only the sums over all loops are
/// meaningful.
struct Traffic {
  std::map<std::string_view, std::int64_t> links{};  // These are the players' links, by frontend.
  std::int64_t received_bytes = 0;
  std::int64_t sent_bytes = 0;
  std::int64_t holds = 0;  // This is how often a link had to wait for a limit.
};

/// Owns the links of one loop, and holds what they share.
class LinkSet {
 public:
  LinkSet(Loop& loop, LinkLimits limits, ConnectionLimiter& limiter, std::atomic<int>& online)
      : loop_(loop), limits_(limits), limiter_(limiter), online_(online) {}

  Loop& loop() const { return loop_; }
  const LinkLimits& limits() const { return limits_; }
  std::size_t size() const { return links_.size(); }
  const Traffic& traffic() const { return traffic_; }

  /// Closes every link, and also any link that is added later.
  void stop(const Refusal& reason);

 private:
  friend class Link;

  /// A heavy link is one that has recently used more CPU time than its limit. Heavy links are served in rotation, and
  /// get so little of each iteration that ticks and other links hardly wait.
  void queue_heavy(std::shared_ptr<Link> link);
  void serve_heavy();
  /// Delays all heavy links after one of them has caused work, here or on another thread. So even a burst reaches the
  /// database in small parts.
  void delay_heavy(Nanos work);

  Loop& loop_;
  LinkLimits limits_;
  ConnectionLimiter& limiter_;
  Traffic traffic_;
  Verdict stopped_;
  std::atomic<int>& online_;  // It counts the players of all loops.
  boost::unordered_flat_set<std::shared_ptr<Link>> links_;
  std::deque<std::shared_ptr<Link>> heavy_links_;
  const Link* current_heavy_link_ = nullptr;
  bool serves_heavy_ = false;  // It is true while serve_heavy() runs or is scheduled.
  Nanos heavy_delayed_until_ = 0;
  Timer heavy_timer_{[this] { serve_heavy(); }};
  bool handling_input_ = false;
  std::optional<Stopwatch> stopwatch_;      // It runs while a link's requests are handled.
  std::vector<std::string> spare_outputs_;  // These buffers are empty, and have their first capacity.
  std::vector<char> read_buffer_ = std::vector<char>(64 << 10);
};

}  // namespace parlor::net
