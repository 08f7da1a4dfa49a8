#include "parlor/rules_of.h"
#include "support/server_fixture.h"

namespace parlor::test {
namespace {

/// The parameter is the callback in which the game throws or ends.
class EachCallback : public ServerTest, public testing::WithParamInterface<std::string> {
 protected:
  /// Goes through every callback, whatever is refused on the way, while another client lists and joins.
  Client& play_through(std::string_view option) {
    Client& first = guest();
    Client& second = guest();
    Client& onlooker = guest();
    first.call("room.create",
               fmt::format(R"({{"game":"probe","room":"p","options":{{"{}":"{}"}}}})", option, GetParam()));
    second.call("room.join", R"({"room":"p"})");
    first.call("room.ready");
    onlooker.send_call("room.list");
    onlooker.send_call("room.join", R"({"room":"p","watch":true})");
    onlooker.send_call("room.leave");
    second.refusal("room.ready");
    second.refusal("room.act", R"({"do":"wait","ms":1})");
    if (GetParam() == "on_seat") second.socket().close();
    return first;
  }
};
INSTANTIATE_TEST_SUITE_P(, EachCallback, testing::Values("setup", "check", "apply", "view", "on_timer", "on_seat"),
                         [](const auto& test) { return test.param; });

TEST_P(EachCallback, AGameThatThrowsHarmsOnlyItsOwnRoom) {
  auto [black, white] = start_match("gomoku");
  Client& victim = play_through("throw_in");
  if (GetParam().starts_with("on_")) {  // nobody asked, so there is nobody to refuse
    EXPECT_EQ(victim.push("left").at("reason"), "game_error");
  } else {
    const bool started = GetParam() == "check" || GetParam() == "apply";
    EXPECT_EQ(victim.refusal("room.act", R"({"do":"count"})"), started ? "game_error" : "not_playing");
    EXPECT_EQ(victim.call("room.view").at("view").at("counted"), json("[]"));
    victim.call("room.leave");
  }
  EXPECT_EQ(victim.refusal("room.create", R"({"game":"gomoku"})"), "");
  EXPECT_EQ(black.refusal("room.act", place(7, 7)), "");
}

TEST_P(EachCallback, AGameMayFinishInAnyCallbackThatHasAStep) {
  Client& player = play_through("finish_in");
  const bool has_step = GetParam() != "check" && GetParam() != "view";
  if (has_step) {
    player.await("/result/reason", R"("as asked")");
  } else {
    player.await("/view/rings", "1");
  }
  EXPECT_EQ(player.view().at("phase"), has_step ? "over" : "playing");
}

std::atomic<bool> fails_to_restore = false;

/// It throws when a player leaves, and once more when the room restores its state.
struct FailsTwice {
  static constexpr Info info{.name = "twice", .drop_in = true};

  static int first_value() {
    if (fails_to_restore.exchange(false)) throw std::logic_error("as asked");
    return 0;
  }

  struct Options {};
  struct State {
    int value = first_value();
  };
  struct View {};

  static State setup(const Options&, Step&) { return {}; }
  static View view(const State&, Viewer) { return {}; }
  static void on_seat(State&, Seat, SeatChange change, Step&) {
    if (change != SeatChange::left) return;
    fails_to_restore = true;
    throw std::logic_error("as asked");
  }
};
PARLOR_FIELDS(FailsTwice::State, value)

using BrokenRoom = ServerTest;

TEST_F(BrokenRoom, OneThatCannotBeRestoredIsNotOfferedToTheNextPlayer) {
  games["twice"] = rules_of<FailsTwice>();
  Client& first = guest();
  const auto broken = first.call("room.join_or_create", R"({"game":"twice"})").at("room");
  EXPECT_EQ(first.refusal("room.leave"), "game_error");
  EXPECT_NE(guest().call("room.join_or_create", R"({"game":"twice"})").at("room"), broken);
}

using Timers = ServerTest;

TEST_F(Timers, OneForNeverDoesNotRingAndIsRestored) {
  auto [first, second] = start_match("probe");
  first.call("room.act", fmt::format(R"({{"do":"wait","ms":{}}})", INT64_MAX));
  second.call("room.act", R"({"do":"wait","ms":1})");
  first.await("/view/rings", "1");
  stop();
  Client& back = connect();
  back.resume(first);
  EXPECT_EQ(back.call("room.view").at("view").at("rings"), 1);
}

}  // namespace
}  // namespace parlor::test
