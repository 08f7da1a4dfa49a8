#pragma once

#include "replication/replicator.h"
#include "replication/tick_reader.h"

namespace parlor::testkit {

/// A client with cumulative ticks on a bad network. Its ticks and acknowledgements are lost, doubled, late and out of
/// order, and now and then none gets through for a while. Its link keeps the promises of docs/udp.md.
class LossyClient {
 public:
  struct Copy {
    Data view;
    replication::Entities entities;
  };
  /// It is called if the tick is ever applied, and throws if the outcome is wrong.
  using Check = std::function<void(const Copy& before, const Copy& after)>;

  LossyClient(MemberId member, Random random) : member_(member), random_(random) {}

  /// `check` is only for a tick.
  void take(const NoticePtr& notice, Check check);
  /// Lets some of what is on its way arrive. Call it once for each tick.
  void pass_time(replication::Replicator& replicator);

 private:
  struct Tick {
    NoticePtr notice;
    Check check;
  };

  void apply(const Tick& tick);
  /// Removes and returns some of the items, in any order. Some stay as well, and so arrive twice.
  template <class T>
  std::vector<T> arrivals(std::vector<T>& on_the_way);

  MemberId member_;
  Random random_;
  replication::TickReader reader_;
  Copy copy_;
  std::int64_t series_ = 0;
  std::optional<Tick> last_tick_;
  std::vector<Tick> ticks_;
  std::vector<AppliedTick> acks_;
  int silent_ticks_ = 0;
};

/// Returns whether the two differ in nothing but the order of their maps' keys, which a patch does not keep.
bool is_same_value(Node one, Node other);

}  // namespace parlor::testkit
