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

/// A link may end on another loop than it began on, so only the sums over all loops have meaning.
struct Traffic {
  std::map<std::string_view, std::int64_t> links{};  // those of players, by frontend
  std::int64_t received_bytes = 0;
  std::int64_t sent_bytes = 0;
  std::int64_t holds = 0;  // how often a link was made to wait for a limit
};

/// The links of one loop, and what they share.
class LinkSet {
 public:
  LinkSet(Loop& loop, LinkLimits limits, Gate& gate, std::atomic<int>& online)
      : loop_(loop), limits_(limits), gate_(gate), online_(online) {}

  Loop& loop() const { return loop_; }
  const LinkLimits& limits() const { return limits_; }
  std::size_t size() const { return links_.size(); }
  const Traffic& traffic() const { return traffic_; }

  /// Closes every link, and any that comes later.
  void stop(const Refusal& reason);

 private:
  friend class Link;

  /// Heavy links take turns, and have so little of each turn of the loop that ticks and other links barely wait.
  void queue_heavy(std::shared_ptr<Link> link);
  void serve_heavy();
  /// After work that a heavy link has caused, here or on another thread. So even a burst reaches the database in small
  /// parts.
  void rest_heavy(Nanos work);

  Loop& loop_;
  LinkLimits limits_;
  Gate& gate_;
  Traffic traffic_;
  Verdict stopped_;
  std::atomic<int>& online_;  // over all loops
  boost::unordered_flat_set<std::shared_ptr<Link>> links_;
  std::deque<std::shared_ptr<Link>> heavy_links_;
  const Link* heavy_link_in_turn_ = nullptr;
  bool serves_heavy_ = false;  // now, or soon
  Nanos heavy_rest_until_ = 0;
  Timer heavy_timer_{[this] { serve_heavy(); }};
  bool handling_input_ = false;
  std::optional<Stopwatch> stopwatch_;  // while a link's requests run
  std::vector<char> read_buffer_ = std::vector<char>(64 << 10);
};

}  // namespace parlor::net
