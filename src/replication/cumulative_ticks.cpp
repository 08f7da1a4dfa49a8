#include "replication/cumulative_ticks.h"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/patch.h"

namespace parlor::replication {
namespace {

static_assert(CumulativeTicks::max_ticks_behind <= max_earlier_values);

/// This counts the ticks that a series has sent. Unlike a tick's own number, it has no gaps.
using Serial = std::int64_t;

struct AckState {
  std::size_t slot = 0;
  Serial base = 0;  // The client has applied this tick.
  Serial sent = 0;
  std::uint32_t applied = 0;
  std::optional<Serial> heard_before{};  // Its last acknowledgement came before this tick.
};

/// The game views that the clients in one slot may hold, from the oldest to the newest.
class ViewHistory {
 public:
  void add(const ViewChange& change, Serial now) {
    if (!held_.empty() && held_.back().owner == change.match_view_before()) {
      held_.back().until = now - 1;
    } else {
      held_.push_back({change.match_view_before(), now - 1});
      views_.push_back(change.before());
    }
  }

  std::size_t count_since(Serial base) const {
    return held_.end() - std::ranges::lower_bound(held_, base, {}, &Held::until);
  }

  std::span<const Node> newest(std::size_t count) const {
    return std::span(views_).last(std::min(count, views_.size()));
  }

  void keep_since(Serial base) { keep_since_ = std::min(keep_since_, base); }

  /// Drops the views that nobody has asked it to keep since the last call.
  void trim() {
    const auto dropped = static_cast<std::ptrdiff_t>(held_.size() - count_since(std::exchange(keep_since_, INT64_MAX)));
    held_.erase(held_.begin(), held_.begin() + dropped);
    views_.erase(views_.begin(), views_.begin() + dropped);
  }

 private:
  struct Held {
    SharedView owner;
    Serial until;  // This is the last tick after which it was the slot's view.
  };

  std::vector<Held> held_;
  std::vector<Node> views_;
  Serial keep_since_ = INT64_MAX;
};

std::size_t bytes_in(std::span<const Node> views) {
  std::size_t bytes = 0;
  for (const Node view : views) bytes += view.encoded().size();
  return bytes;
}

}  // namespace

struct CumulativeTicks::Series {
  std::vector<ViewHistory> histories;  // They go by slot.
  boost::unordered_flat_map<MemberId, AckState> clients{};
  std::vector<std::int64_t> ticks{};  // These are the numbers of the last ticks, from the newest to the oldest.
  Serial now = 1;                     // This tick is being sent, or else comes next.
};

NoticePtr CumulativeTick::notice(std::string push) const {
  return std::make_shared<Notice>(Notice{.topic = Topic::tick,
                                         .data = Data(std::move(push)),
                                         .form = PatchForm::cumulative,
                                         .may_be_lost = may_be_lost,
                                         .series = series});
}

CumulativeTicks::CumulativeTicks(std::int64_t series) : number_(series) {}
CumulativeTicks::~CumulativeTicks() = default;

void CumulativeTicks::acknowledge(MemberId member, AppliedTick applied) {
  if (!series_) return;
  const auto found = series_->clients.find(member);
  if (found == series_->clients.end()) return;
  AckState& client = found->second;
  client.heard_before = series_->now;

  const auto tick = std::ranges::find(series_->ticks, applied.tick);
  if (applied.series != number_ || tick == series_->ticks.end()) return;
  const std::ptrdiff_t age = tick - series_->ticks.begin();
  const Serial serial = series_->now - 1 - age;
  if (serial <= client.base) return;
  client.base = serial;
  client.applied |= 1U << age;
}

void CumulativeTicks::begin_tick(const match::RoomState& state) {
  if (series_ && state.data().tick <= series_->ticks.front()) series_.reset();
}

CumulativeTick CumulativeTicks::add(const match::RoomState& state, MemberId member, Viewer viewer,
                                    const ViewChange& change) {
  if (!series_) {
    series_ = std::make_unique<Series>(Series{std::vector<ViewHistory>(state.data().seats + 1)});
    ++number_;
  }
  const Serial now = series_->now;
  const std::size_t slot = SentViews::slot_of(state, viewer);
  const auto [entry, is_new] = series_->clients.try_emplace(member);
  AckState& client = entry->second;
  if (is_new || client.slot != slot) client = {.slot = slot, .base = now - 1};

  ViewHistory& history = series_->histories[slot];
  history.add(change, now);
  const std::size_t count = history.count_since(client.base);
  const bool is_heard =
      client.heard_before && (now - *client.heard_before) * 1000 <= max_silence_ms * state.info().tick_rate;
  // Watchers may go back further than they must, so that any number of them need only a few patches.
  const CumulativeTick tick{.earlier = history.newest(viewer ? count : std::bit_ceil(count)),
                            .applied = client.applied,
                            .may_be_lost = is_heard && now - client.base < max_ticks_behind &&
                                           bytes_in(history.newest(count)) <= max_history_bytes,
                            .series = number_};

  client.sent = now;
  client.applied = tick.may_be_lost ? 0 : 1;
  if (!tick.may_be_lost) client.base = now;
  history.keep_since(client.base);
  return tick;
}

void CumulativeTicks::end_tick(const match::RoomState& state) {
  if (!series_) return;
  erase_if(series_->clients, [this](const auto& entry) { return entry.second.sent != series_->now; });
  if (series_->clients.empty()) return series_.reset();
  for (ViewHistory& history : series_->histories) history.trim();
  if (series_->ticks.size() == max_ticks_behind) series_->ticks.pop_back();
  series_->ticks.insert(series_->ticks.begin(), state.data().tick);
  ++series_->now;
}

}  // namespace parlor::replication
