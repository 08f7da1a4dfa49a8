#include "replication/cumulative_ticks.h"

#include <gmock/gmock.h>

#include "base/json.h"
#include "parlor/rules_of.h"
#include "replication/interest.h"
#include "replication/view.h"
#include "support/meadow_game.h"
#include "testkit/lossy_client.h"

namespace parlor::test::cumulative_ticks_test {
namespace {

using replication::CumulativeTicks;
using replication::Interest;
using testkit::LossyClient;

struct Sketch {
  std::vector<int> marks{};
  std::map<std::string, int> notes{};
  std::string filler{};
  bool ends = false;
};
PARLOR_FIELDS(Sketch, marks, notes, filler, ends)

/// Everyone sees what was last steered or commanded.
struct Canvas {
  static constexpr Info info{.name = "canvas", .tick_rate = 20};

  struct Options {};
  struct Draw {
    static constexpr std::string_view name = "draw";
    Sketch sketch;
  };
  struct Control {
    Sketch sketch;
    int filler_bytes = 0;
  };
  using State = Sketch;
  using View = Sketch;
  using Command = std::variant<Draw>;

  static int seats(const Options&) { return 2; }
  static State setup(const Options&, Step&) { return {}; }
  static void steer(State& state, Seat, const Control& control, Step& step) {
    state = control.sketch;
    state.filler.assign(control.filler_bytes, step.tick() % 2 == 0 ? 'a' : 'b');
  }
  static void tick(State& state, Step& step) {
    if (state.ends) step.finish({{0}, "drawn"});
  }
  static Verdict check(const State&, Seat, const Command&) { return {}; }
  static void apply(State& state, Seat, const Command& command, Step&) { state = std::get<Draw>(command).sketch; }
  static View view(const State& state, Viewer) { return state; }
};
PARLOR_FIELDS(Canvas::Draw, sketch)
PARLOR_FIELDS(Canvas::Control, sketch, filler_bytes)

/// A room whose members all take cumulative ticks.
class CumulativeRoom {
 public:
  explicit CumulativeRoom(const std::shared_ptr<const Rules>& rules)
      : state(match::RoomSpec(rules, encode(std::monostate()).node()), "r", Random::from_number(1)) {}

  void take(MemberId member, match::Action action) {
    const match::Input input{state.data().time, member, std::move(action)};
    const match::Effects effects = state.apply(input);
    for (const MemberId newcomer : effects.arrivals) forms_.set(newcomer, PatchForm::cumulative);
    for (const auto& [to, notice] : replicator->publish(state, input, effects, {}, forms_)) {
      last[to] = notice;
      if (on_notice) on_notice(to, notice);
    }
  }

  /// The member says that it has applied the tick that many before the last.
  void acknowledge(MemberId member, int age = 0) {
    replicator->acknowledge(member, {last.at(member)->series, state.data().tick - age});
  }

  match::RoomState state;
  std::unique_ptr<replication::Replicator> replicator = replication::Replicator::make(state);
  std::map<MemberId, NoticePtr> last;
  std::function<void(MemberId, const NoticePtr&)> on_notice;

 private:
  replication::MemberForms forms_;
};

/// Members 1 and 2 play, and 3 and 4 watch.
class CanvasRoom : public CumulativeRoom {
 public:
  CanvasRoom() : CumulativeRoom(rules_of<Canvas>()) {}

  void fill() {
    for (const MemberId member : {1, 2, 3, 4})
      take(member, match::Join{{std::to_string(member), "Name"}, {}, member > 2});
    start();
  }

  void start() {
    for (const MemberId member : {1, 2}) take(member, match::SetReady{});
  }

  void tick(const Sketch& sketch = {}, int filler_bytes = 0) {
    take(0, match::Tick{{{{0, encode(Canvas::Control{sketch, filler_bytes}), 0}}}});
  }

  std::string_view patch_for(MemberId member) const {
    Cursor parts = last.at(member)->data.node().items();
    parts.next();
    return parts.next().bytes();
  }
};

class CumulativeViews : public testing::Test, protected CanvasRoom {
 protected:
  CumulativeViews() {
    fill();
    tick();
  }
};

TEST_F(CumulativeViews, AChangeIsRepeatedUntilATickWithItIsAcknowledged) {
  for (int age = 0; age < 3; ++age) {
    acknowledge(1, age);
    tick({.marks = {7}});
    EXPECT_TRUE(last[1]->may_be_lost);
    EXPECT_NE(patch_for(1), "");
  }
  acknowledge(1, 2);
  tick({.marks = {7}});
  EXPECT_EQ(patch_for(1), "");
}

TEST_F(CumulativeViews, TicksMayBeLostOnlyWhileAcknowledgementsCome) {
  EXPECT_FALSE(last[1]->may_be_lost);
  acknowledge(1);
  const Sketch sketch{.marks = {7}};
  for (int waited = 0; waited <= CumulativeTicks::max_silence_ms; waited += 1000 / Canvas::info.tick_rate) {
    tick(sketch);
    EXPECT_TRUE(last[1]->may_be_lost) << waited;
  }
  tick(sketch);
  EXPECT_FALSE(last[1]->may_be_lost);
  EXPECT_NE(patch_for(1), "");

  replicator->acknowledge(1, {});
  tick(sketch);
  EXPECT_TRUE(last[1]->may_be_lost);
  EXPECT_EQ(patch_for(1), "");
}

TEST_F(CumulativeViews, AFalseAcknowledgementOnlyShowsThatTheChannelWorks) {
  for (int behind = 1; behind <= CumulativeTicks::max_ticks_behind; ++behind) {
    const std::int64_t series = last[1]->series;
    const std::int64_t now = state.data().tick;
    for (const AppliedTick claim : {AppliedTick{series + 1, now}, {series, now + 1}, {series, INT64_MIN}})
      replicator->acknowledge(1, claim);
    acknowledge(2);
    replicator->acknowledge(99, {series, now});
    tick({.marks = {behind}});
    EXPECT_EQ(last[1]->may_be_lost, behind < CumulativeTicks::max_ticks_behind) << behind;
    EXPECT_TRUE(last[2]->may_be_lost);
  }
}

TEST_F(CumulativeViews, LargeViewsAreKeptForFewerTicks) {
  constexpr int view_bytes = 90 << 10;
  std::size_t ticks = 0;
  do {
    replicator->acknowledge(1, {});
    tick({}, view_bytes);
    ++ticks;
  } while (last[1]->may_be_lost);
  EXPECT_EQ(ticks, CumulativeTicks::max_history_bytes / view_bytes + 2);
}

TEST_F(CumulativeViews, WatchersThatAreAboutAsFarBehindShareANotice) {
  for (int mark = 0; mark < 6; ++mark) {
    acknowledge(3, 2);
    acknowledge(4, 3);
    tick({.marks = {mark}});
  }
  EXPECT_TRUE(last[3]->may_be_lost);
  EXPECT_EQ(last[3], last[4]);
}

TEST_F(CumulativeViews, ARematchAndANewReplicatorHaveOtherSeries) {
  std::set series{last[1]->series};
  tick({.ends = true});
  start();
  tick();
  series.insert(last[1]->series);
  replicator = replication::Replicator::make(state, 1000);
  tick();
  series.insert(last[1]->series);
  EXPECT_THAT(series, testing::ElementsAre(1, 2, 1001));
}

/// A lossy client for each member, whose view is checked at each tick that it applies.
class LossyClients {
 public:
  LossyClients(CumulativeRoom& room, Random random) : room_(room), random_(random) {
    room.on_notice = [this](MemberId member, const NoticePtr& notice) { deliver(member, notice); };
  }

  void deliver(MemberId member, const NoticePtr& notice) {
    LossyClient& client = clients_.try_emplace(member, member, random_.fork()).first->second;
    if (notice->topic != Topic::tick) return client.take(notice, {});
    const Viewer seat = room_.state.data().find(member)->seat;
    const auto check = [this, view = replication::whole_view(room_.state, seat), may_be_lost = notice->may_be_lost,
                        check_more = more_checks ? more_checks(*seat) : nullptr](const auto& before,
                                                                                 const auto& after) {
      ASSERT_EQ(to_json(after.view.node()), to_json(view.node()));
      if (check_more) check_more(before, after);
      ++(may_be_lost ? datagrams_applied : pushes_applied);
    };
    client.take(notice, check);
  }

  void pass_time() {
    for (auto& [member, client] : clients_) client.pass_time(*room_.replicator);
  }

  void refresh(MemberId member) {
    deliver(member,
            room_.replicator->restart(room_.state, room_.state.data().find(member)->seat, PatchForm::cumulative));
  }

  std::function<LossyClient::Check(Seat)> more_checks;
  int datagrams_applied = 0;
  int pushes_applied = 0;

 private:
  CumulativeRoom& room_;
  Random random_;
  std::map<MemberId, LossyClient> clients_;
};

/// There are few values, so a part often goes back to what it was.
void scribble(Sketch& sketch, Random& random) {
  if (random.below(4) == 0) sketch.marks.resize(random.below(5));
  if (!sketch.marks.empty()) sketch.marks[random.below(static_cast<int>(sketch.marks.size()))] = random.below(3);
  const std::string key = std::to_string(random.below(3));
  if (random.below(2) == 0) sketch.notes[key] = random.below(2);
  if (random.below(4) == 0) sketch.notes.erase(key);
}

TEST(CumulativeTicks, WhicheverArriveTheViewIsTheServers) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random = Random::from_number(seed);
    CanvasRoom room;
    LossyClients clients(room, random.fork());
    room.fill();
    Sketch sketch;
    for (int step = 0; step < 300 && !HasFailure(); ++step) {
      if (random.below(3) > 0) scribble(sketch, random);
      if (random.below(40) == 0) room.take(2, match::Act{encode(Canvas::Command(Canvas::Draw{{.marks = {9, 9}}}))});
      if (random.below(40) == 0) clients.refresh(1 + random.below(4));
      if (random.below(60) == 0) {
        room.tick({.ends = true});
        room.start();
      }
      room.tick(sketch);
      clients.pass_time();
    }
    EXPECT_GT(clients.datagrams_applied, 200);
    EXPECT_GT(clients.pushes_applied, 0);
  }
}

constexpr int sight = Meadow::info.sight;

/// A walker's member, seat and entity have one number.
class MeadowRoom : public CumulativeRoom {
 public:
  explicit MeadowRoom(int walkers) : CumulativeRoom(rules_of<Meadow>(Meadow::files(walkers, 1))), at(walkers) {}

  void fill() {
    for (Seat seat = 0; seat < std::ssize(at); ++seat) {
      const match::Stay character{seat, encode(Meadow::Character{}), name_of(seat)};
      take(seat, match::Join{.who = {std::to_string(seat), "Name"}, .policy = {}, .stay = character});
    }
  }

  void tick() {
    match::Tick tick{{{}}};
    for (Seat seat = 0; seat < std::ssize(at); ++seat)
      tick.steps[0].push_back({seat, encode(Meadow::Control{at[seat]}), 0});
    take(0, tick);
  }

  static std::string name_of(Seat seat) { return "a walker with a long name, " + std::to_string(seat); }
  static Data entity(Seat seat, Vec place) { return encode(Meadow::Entity{name_of(seat), place}); }

  std::vector<Vec> at;
};

/// Each entity that the client holds is near, and is current unless the tick has left it out.
void check_entities(const std::vector<Vec>& at, Seat viewer, bool has_room_for_all, const LossyClient::Copy& before,
                    const LossyClient::Copy& after) {
  for (Seat other = 0; other < std::ssize(at); ++other) {
    const auto held = after.entities.find(other);
    if (held == after.entities.end()) {
      ASSERT_FALSE(has_room_for_all && within(at[viewer], at[other], sight)) << other;
      continue;
    }
    ASSERT_TRUE(within(at[viewer], at[other], sight + sight / 8)) << other;
    const auto old = before.entities.find(other);
    const bool is_left_out = !has_room_for_all && old != before.entities.end() && old->second == held->second;
    ASSERT_TRUE(is_left_out || held->second == MeadowRoom::entity(other, at[other])) << other;
  }
}

void wander(int walkers, int ticks, bool has_room_for_all, std::uint64_t seed) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  Random random = Random::from_number(seed);
  MeadowRoom room(walkers);
  LossyClients clients(room, random.fork());
  bool is_complete = has_room_for_all;
  clients.more_checks = [&](Seat seat) { return std::bind_front(check_entities, room.at, seat, is_complete); };
  constexpr MemberId viewers = 3;
  room.on_notice = [&](MemberId member, const NoticePtr& notice) {
    if (member >= viewers) return;
    if (notice->may_be_lost) EXPECT_LE(notice->data.size(), Interest::datagram_budget_bytes);
    clients.deliver(member, notice);
  };
  room.fill();
  for (MemberId member = viewers; std::cmp_less(member, walkers); ++member) room.take(member, match::SetOnline{false});
  for (int step = 0; step < ticks && !testing::Test::HasFailure(); ++step) {
    for (Vec& place : room.at) {
      if (random.below(4) == 0) (random.below(2) == 0 ? place.x : place.y) = random.below(4) * sight / 2;
    }
    if (random.below(20) == 0) room.take(1, match::Act{encode(Meadow::Command(Earn{}))});
    if (random.below(40) == 0) clients.refresh(random.below(viewers));
    room.tick();
    clients.pass_time();
  }
  EXPECT_GT(clients.datagrams_applied, ticks / 2);

  constexpr int ticks_to_settle = 60;
  for (int step = 0; step < 2 * ticks_to_settle; ++step) {
    is_complete = has_room_for_all || step >= ticks_to_settle;
    room.tick();
    clients.pass_time();
  }
}

TEST(CumulativeTicks, WhicheverArriveTheEntitiesAreTheServers) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) wander(12, 200, true, seed);
}

TEST(CumulativeTicks, InACrowdATickFitsADatagramAndWhatIsLeftOutComesLater) { wander(120, 80, false, 1); }

TEST(CumulativeTicks, AnEntityGoesWholeUntilItIsAcknowledgedAndADepartureIsRepeated) {
  MeadowRoom room(2);
  room.at[1].x = 2 * sight;
  room.fill();
  room.tick();
  const auto entities_after = [&](int age) {
    room.acknowledge(0, age);
    room.tick();
    return std::string(decode<std::vector<Data>>(room.last[0]->data.node()).back().node().bytes());
  };
  room.at[1].x = 1;
  EXPECT_THAT(entities_after(0), testing::HasSubstr(MeadowRoom::name_of(1)));
  EXPECT_THAT(entities_after(1), testing::HasSubstr(MeadowRoom::name_of(1)));
  room.at[1].x = 3;
  EXPECT_EQ(entities_after(1), "\x06\x02\x01\x06");
  room.at[1].x = 2 * sight;
  EXPECT_EQ(entities_after(0), "\x04");
  EXPECT_EQ(entities_after(1), "\x04");
  EXPECT_EQ(entities_after(1), "");
}

}  // namespace
}  // namespace parlor::test::cumulative_ticks_test
