#include "testkit/lossy_client.h"

#include "base/patch.h"

namespace parlor::testkit {
namespace {

std::int64_t tick_shown(const Data& view) { return view.node().find("tick").value().integer(); }

}  // namespace

void LossyClient::take(const NoticePtr& notice, Check check) {
  if (!notice->shows_room()) return;
  if (notice->may_be_lost) {
    last_tick_ = {notice, std::move(check)};
    return ticks_.push_back(*last_tick_);
  }
  ticks_.clear();  // They would come with an outdated count of pushes.
  const std::optional<Tick> last_tick = std::exchange(last_tick_, std::nullopt);
  if (notice->topic == Topic::tick) return apply({notice, std::move(check)});
  if (last_tick) apply(*last_tick);
  if (notice->topic == Topic::view) copy_ = {reader_.take_view(notice->data.node()), {}};
  if (notice->topic == Topic::patch) copy_.view = apply_patch(copy_.view.node(), notice->data.node());
}

void LossyClient::apply(const Tick& tick) {
  constexpr std::size_t parts_before_entities = 4;
  const Node push = tick.notice->data.node();
  if (push.items().next().integer() <= tick_shown(copy_.view)) return;
  const Copy before = copy_;
  copy_.view = reader_.after_tick(copy_.view.node(), push);
  if (Cursor parts = push.items(); parts.left() > parts_before_entities) {
    while (parts.left() > 1) parts.next();
    reader_.apply_entities(copy_.entities, parts.next());
  }
  series_ = tick.notice->series;
  tick.check(before, copy_);
}

template <class T>
std::vector<T> LossyClient::arrivals(std::vector<T>& on_the_way) {
  std::vector<T> arrived;
  for (T& item : std::exchange(on_the_way, {})) {
    const int fate = random_.below(8);
    const bool arrives = fate < 3 && silent_ticks_ == 0;
    if (arrives) arrived.insert(arrived.begin() + random_.below(static_cast<int>(arrived.size()) + 1), item);
    if (fate == 0 || fate > 3) on_the_way.push_back(std::move(item));
  }
  return arrived;
}

void LossyClient::pass_time(replication::Replicator& replicator) {
  constexpr int longest_silence = 50;
  if (silent_ticks_ > 0) {
    --silent_ticks_;
  } else if (random_.below(2 * longest_silence) == 0) {
    silent_ticks_ = random_.below(longest_silence);
  }
  for (const Tick& tick : arrivals(ticks_)) apply(tick);
  acks_.push_back({series_, tick_shown(copy_.view)});
  for (const AppliedTick& ack : arrivals(acks_)) replicator.acknowledge(member_, ack);
}

bool is_same_value(Node one, Node other) {
  if (one == other) return true;
  if (one.kind() != other.kind() || (one.kind() != Kind::list && one.kind() != Kind::map)) return false;
  const bool is_map = one.kind() == Kind::map;
  Cursor parts = is_map ? one.entries() : one.items();
  Cursor other_parts = is_map ? other.entries() : other.items();
  if (parts.left() != other_parts.left()) return false;
  while (parts) {
    const std::optional<Node> counterpart = is_map ? other.find(parts.next().text()) : other_parts.next();
    if (!counterpart || !is_same_value(parts.next(), *counterpart)) return false;
  }
  return true;
}

}  // namespace parlor::testkit
