#include "replication/replicator.h"

#include <gmock/gmock.h>

#include "base/patch.h"
#include "parlor/rules_of.h"
#include "replication/tick_reader.h"
#include "replication/view.h"
#include "support/meadow_game.h"
#include "support/probe_game.h"

namespace parlor::test::replicator_test {
namespace {

using replication::Delivery;
using testing::ElementsAre;
using testing::IsEmpty;

/// A room's state and its replicator, with the copy of the view that each member's client would hold.
class Audience {
 public:
  explicit Audience(const std::shared_ptr<const Rules>& rules)
      : state(match::RoomSpec(rules, encode(std::monostate()).node()), "r", Random::from_number(1)) {}

  void take(MemberId member, match::Action action) {
    const match::Input input{state.data().time, member, std::move(action)};
    sent = replicator->publish(state, input, state.apply(input));
    for (const auto& [to, notice] : sent) {
      if (notice->topic == Topic::view) copies[to] = notice->data;
      if (notice->topic == Topic::patch) copies[to] = apply_patch(copies[to].node(), notice->data.node());
      if (notice->topic == Topic::tick)
        copies[to] = replication::TickReader().after_tick(copies[to].node(), notice->data.node());
    }
  }

  static match::Join join(MemberId member) { return {{std::to_string(member), "Name"}, {}}; }

  std::vector<Topic> topics_for(MemberId member) const {
    std::vector<Topic> topics;
    for (const Delivery& delivery : sent) {
      if (delivery.member == member) topics.push_back(delivery.notice->topic);
    }
    return topics;
  }

  NoticePtr first_for(MemberId member) const { return std::ranges::find(sent, member, &Delivery::member)->notice; }
  bool is_current(MemberId member) {
    return copies[member] == replication::whole_view(state, state.data().find(member)->seat);
  }

  match::RoomState state;
  std::unique_ptr<replication::Replicator> replicator = replication::Replicator::make(state);
  std::vector<Delivery> sent;
  std::map<MemberId, Data> copies;
};

/// Members 1 and 2 play, and 3 and 4 watch.
class ViewReplicator : public testing::Test, protected Audience {
 protected:
  ViewReplicator() : Audience(rules_of<Probe>()) {
    for (const MemberId member : {1, 2, 3, 4}) {
      match::Join request = join(member);
      request.watch = member > 2;
      take(member, request);
    }
    for (const MemberId member : {1, 2}) take(member, match::SetReady{});
  }

  void act(MemberId member, const Probe::Command& command) { take(member, match::Act{encode(command)}); }
};

TEST_F(ViewReplicator, PatchesLeadEachMemberToItsOwnView) {
  act(1, Count{});
  for (const MemberId member : {1, 2, 3, 4}) {
    EXPECT_THAT(topics_for(member), ElementsAre(Topic::patch));
    EXPECT_TRUE(is_current(member)) << member;
  }
  EXPECT_NE(copies[1], copies[2]);
}

TEST_F(ViewReplicator, WatchersShareOnePatch) {
  act(1, Count{});
  EXPECT_EQ(first_for(3), first_for(4));
}

TEST_F(ViewReplicator, ANewcomerGetsAWholeViewThatNamesItsRoom) {
  match::Join request = join(5);
  request.watch = true;
  take(5, request);
  EXPECT_THAT(topics_for(5), ElementsAre(Topic::view));
  EXPECT_EQ(first_for(5)->room, "r");
  EXPECT_TRUE(is_current(5) && is_current(1));
}

TEST_F(ViewReplicator, AMemberWhoseFrontendCannotPatchGetsWholeViews) {
  take(5, match::Join{{"5", "Name"}, {.whole_views = true}, true});
  act(1, Count{});
  EXPECT_THAT(topics_for(5), ElementsAre(Topic::view));
}

TEST_F(ViewReplicator, AnEventReachesOnlyItsAudienceAndAfterTheView) {
  act(1, Announce{});
  EXPECT_THAT(topics_for(1), ElementsAre(Topic::patch, Topic::event, Topic::event));
  const auto audiences = [this](MemberId member) {
    std::vector<std::string> heard;
    for (const auto& [to, notice] : sent) {
      if (to == member && notice->topic == Topic::event)
        heard.push_back(decode<Heard>(*notice->data.node().find("data")).audience);
    }
    return heard;
  };
  EXPECT_THAT(audiences(1), ElementsAre("only", "all"));
  EXPECT_THAT(audiences(2), ElementsAre("others", "all"));
}

TEST_F(ViewReplicator, AnInputThatShowsNothingSendsNothing) {
  take(1, match::Mute{"2"});
  EXPECT_THAT(sent, IsEmpty());
}

TEST_F(ViewReplicator, AQuitterHearsTheResultBeforeItIsToldThatItHasLeft) {
  take(2, match::Leave{});
  EXPECT_THAT(topics_for(2), ElementsAre(Topic::result, Topic::left));
  EXPECT_TRUE(is_current(1));
}

TEST_F(ViewReplicator, ClosingTellsEveryoneWhy) {
  take(0, match::Close{"room_closed"});
  for (const MemberId member : {1, 2, 3, 4}) {
    EXPECT_THAT(topics_for(member), ElementsAre(Topic::left));
    EXPECT_EQ(decode<Left>(first_for(member)->data.node()).reason, "room_closed");
  }
}

TEST_F(ViewReplicator, AViewThatNoClientCouldTakeIsTheGamesFailure) {
  EXPECT_THROW(act(1, Pad{100 << 10}), std::length_error);
}

class EntityReplicator : public testing::Test, protected Audience {
 protected:
  EntityReplicator() : Audience(rules_of<Meadow>(Meadow::files(4, 1))) {
    for (const MemberId member : {1, 2}) enter(member);
  }

  void enter(MemberId member) {
    match::Join request = join(member);
    request.stay = {static_cast<std::int64_t>(member), encode(Meadow::Character{}), "Name"};
    take(member, request);
  }

  void tick() { take(0, match::Tick{{{}}}); }

  replication::Entities entities_in(const Notice& tick) {
    constexpr int items_before = 4;
    Cursor items = tick.data.node().items();
    for (int skipped = 0; skipped < items_before; ++skipped) items.next();
    replication::Entities entities;
    replication::TickReader().apply_entities(entities, items.next());
    return entities;
  }
};

TEST_F(EntityReplicator, OnlyTheSenderHearsOfAnInputBeforeTheNextTick) {
  enter(3);
  EXPECT_THAT(topics_for(3), ElementsAre(Topic::view));
  EXPECT_THAT(topics_for(1), IsEmpty());
  tick();
  for (const MemberId member : {1, 2, 3}) EXPECT_TRUE(is_current(member)) << member;
}

TEST_F(EntityReplicator, APlayerWithoutALinkIsSentNoTicks) {
  take(2, match::SetOnline{false});
  tick();
  EXPECT_THAT(topics_for(1), ElementsAre(Topic::tick));
  EXPECT_THAT(topics_for(2), IsEmpty());
}

TEST_F(EntityReplicator, AnEntityIsSentOnceAndAgainAfterARestart) {
  tick();
  const replication::Entities first = entities_in(*first_for(1));
  EXPECT_FALSE(first.empty());
  tick();
  EXPECT_TRUE(entities_in(*first_for(1)).empty());
  replicator->restart(state, 0, PatchForm::plain);
  tick();
  EXPECT_EQ(entities_in(*first_for(1)), first);
}

}  // namespace

}  // namespace parlor::test::replicator_test
