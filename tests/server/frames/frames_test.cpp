#include <gmock/gmock.h>

#include "journal/recovery.h"
#include "support/frame_match.h"

namespace parlor::test::frames_test {
namespace {

using testing::ElementsAre;
using Lockstep = FrameMatch;
PARLOR_ON_EACH_ENGINE(Lockstep);

std::int64_t tick_in_view(const Client& client) { return client.view().at("tick").as_int64(); }

Frames first_of(Frames frames, std::size_t count) {
  frames.resize(count);
  return frames;
}

TEST_P(Lockstep, AllGetOneSeedAndTheSameFramesOnceAllHaveLoaded) {
  Client& first = guest();
  Client& second = guest();
  first.call("room.create", R"({"game":"lockstep","room":"r","options":{"tick_rate":100,"options":{"map":3}}})");
  second.call("room.join", R"({"room":"r"})");
  const Json seed = first.view().at("view").at("seed");
  EXPECT_EQ(second.view().at("view").at("seed"), seed);
  EXPECT_EQ(second.view().at("view").at("checksum_interval"), 100);
  EXPECT_EQ(second.view().at("tick_rate"), 100);
  EXPECT_EQ(second.view().at("options").at("options"), json(R"({"map":3})"));
  first.call("room.ready");
  EXPECT_EQ(first.call("room.frames", R"({"from":1})"), json(R"({"frames":[],"next":null})"));

  second.call("room.ready");
  const Frames frames = frames_until(first, 5);
  EXPECT_EQ(frames.front(), json("[1,[]]"));
  EXPECT_EQ(frames_until(second, 5), frames);
  EXPECT_EQ(first.view().at("view").at("seed"), seed);

  for (const char* input : {"1", R"({"go":[2,3]})", "null"}) notify(second, "room.input", input);
  EXPECT_THAT(next_inputs(first, 3), ElementsAre(json("[1,1]"), json(R"([1,{"go":[2,3]}])"), json("[1,null]")));
  EXPECT_EQ(first.call("game.describe", R"({"game":"lockstep"})").at("frame_sync"), true);
}

TEST_P(Lockstep, AnInputWaitsForItsFrameAndALateOneGoesIntoTheNext) {
  Client& player = *start_lockstep(2)[0];
  const std::int64_t wanted = player.call("room.view").at("tick").as_int64() + 100;
  notify(player, "room.input_at", R"([1,"late"])");
  notify(player, "room.input_at", fmt::format(R"([{},"early"])", wanted));
  notify(player, "room.input", R"("behind")");
  EXPECT_THAT(next_inputs(player, 1), ElementsAre(json(R"([0,"late"])")));
  EXPECT_EQ(frames_until(player, wanted).back().at(1), json(R"([[0,"early"],[0,"behind"]])"));

  notify(player, "room.input_at", R"([100000,"too early"])");
  EXPECT_EQ(player.push("error").at("code"), "bad_argument");
}

TEST_P(Lockstep, BadOptionsAndBadInputsAreRefused) {
  Client& other = guest();
  const std::string deep = std::string(33, '[') + std::string(33, ']');
  for (const std::string& option : std::vector<std::string>{R"("tick_rate":0)", R"("tick_rate":121)", R"("teams":3)",
                                                            R"("watch_delay_ms":-1)", R"("options":)" + deep}) {
    EXPECT_EQ(other.refusal("room.create", fmt::format(R"({{"game":"lockstep","options":{{{}}}}})", option)),
              "bad_argument");
  }
  EXPECT_EQ(other.refusal("room.frames"), "not_in_room");
  other.call("room.create", R"({"game":"gomoku"})");
  EXPECT_EQ(other.refusal("room.frames"), "no_frames");
  EXPECT_EQ(other.refusal("room.report", report_of("[0]")), "no_frames");
  notify(other, "room.input", "1");
  EXPECT_EQ(other.push("error").at("code"), "no_frames");

  Client& player = *start_lockstep(2)[0];
  Client& viewer = watcher();
  notify(viewer, "room.input", "1");
  EXPECT_EQ(viewer.push("error").at("code"), "not_seated");
  for (const std::string& input : {deep, '"' + std::string(1024, 'x') + '"'}) {
    notify(player, "room.input", input);
    EXPECT_EQ(player.push("error").at("code"), "bad_argument");
  }
  for (const auto& [frame, checksum] : {std::pair{120, std::string(33, 'x')}, {120, ""}, {121, "x"}}) {
    send_checksum(player, frame, checksum);
    EXPECT_EQ(player.push("error").at("code"), "bad_argument");
  }
  notify(player, "room.input", "2");
  EXPECT_THAT(next_inputs(viewer, 1), ElementsAre(json("[0,2]")));
}

TEST_P(Lockstep, AFloodIsDroppedAndTakesOnlyItsOwnShareOfAFrame) {
  const auto players = start_lockstep(2);
  for (int count = 0; count < 300; ++count) notify(*players[0], "room.input", '"' + std::string(1000, 'x') + '"');
  EXPECT_EQ(players[0]->push("error").at("code"), "throttled");
  notify(*players[1], "room.input", "7");
  for (bool has_come = false; !has_come;) {
    const Json inputs = players[1]->push("frame").at(1);
    EXPECT_LE(inputs.as_array().size(), 5u);
    has_come = !inputs.as_array().empty() && inputs.as_array().back() == json("[1,7]");
  }
}

TEST_P(Lockstep, AReturningPlayerCatchesUpInPages) {
  const auto players = start_lockstep(3);
  players[2]->socket().close();
  for (int count = 0; count < 60; ++count)
    notify(*players[count % 2], "room.input", '"' + std::string(1000, 'x') + '"');
  Frames seen;
  for (std::size_t inputs = 0; inputs < 60; inputs += seen.back().at(1).as_array().size())
    seen.push_back(players[0]->push("frame"));

  Client& back = resumed(*players[2]);
  const std::int64_t shown = tick_in_view(back);
  EXPECT_EQ(number_of(back.push("frame")), shown + 1);
  EXPECT_FALSE(back.call("room.frames", R"({"from":1})").at("next").is_null());
  const Frames fetched = fetch_frames(back);
  EXPECT_GT(std::ssize(fetched), shown);
  EXPECT_EQ(first_of(fetched, seen.size()), seen);
  EXPECT_EQ(back.call("room.frames", R"({"from":9223372036854775807})"), json(R"({"frames":[],"next":null})"));
}

TEST_P(Lockstep, ASeatThatLeavesIsInOneFrameAndTheOthersGoOn) {
  const auto players = start_lockstep(3);
  players[1]->call("room.leave");
  Json frame = players[0]->push("frame");
  while (frame.as_array().size() == 2) frame = players[0]->push("frame");
  EXPECT_EQ(frame.at(2), json("[1]"));
  EXPECT_EQ(frames_until(*players[2], number_of(frame)).back(), frame);
  EXPECT_EQ(players[0]->push("frame").as_array().size(), 2u);

  players[2]->call("room.leave");
  players[0]->await("/phase", R"("over")");
  EXPECT_EQ(players[0]->view().at("result").at("reason"), "forfeit");
  EXPECT_EQ(players[0]->view().at("result").at("winners"), json("[0]"));
}

TEST_P(Lockstep, NoFrameLeavesWhileItCannotBeStored) {
  Client& player = *start_lockstep(2)[0];
  Frames seen = frames_until(player, 5);
  player.unread_pushes.clear();
  const auto sql = database.connect();
  sql->run("ALTER TABLE parlor_frames RENAME TO hidden");
  notify(player, "room.input", R"("lost")");
  player.push("view");
  const std::int64_t stored = sql->number("SELECT MAX(frame) FROM hidden").value();
  EXPECT_EQ(tick_in_view(player), stored);
  for (const Json& push : player.unread_pushes) {
    if (push.at(2) == "frame") seen.push_back(push.at(3));
  }
  player.unread_pushes.clear();

  sql->run("ALTER TABLE hidden RENAME TO parlor_frames");
  seen.push_back(player.push("frame"));
  EXPECT_EQ(number_of(seen.back()), stored + 1);
  const Frames fetched = fetch_frames(player);
  for (const Json& frame : seen) EXPECT_EQ(fetched.at(number_of(frame) - 1), frame);
}

TEST_P(Lockstep, AMatchGoesOnAfterACrashAndCanBeFetchedAndRunAgain) {
  const auto players = start_lockstep(4, R"(,"teams":2,"options":"map")");
  const Json seed = players[0]->view().at("view").at("seed");
  const std::string match = text_of(players[0]->view().at("match_id"));
  notify(*players[0], "room.input", "1");
  players[0]->call("room.report", report_of("[0,2]"));
  players[3]->call("room.leave");
  const Frames seen = frames_until(*players[0], players[0]->call("room.view").at("tick").as_int64() + 3);
  const std::string of_match = fmt::format(R"(,"match":"{}")", match);
  EXPECT_EQ(guest().refusal("match.frames", R"({"from":1)" + of_match + "}"), "no_such_match");
  crash();

  Client& first = resumed(*players[0]);
  const std::int64_t shown = tick_in_view(first);
  Client& opponent = resumed(*players[1]);
  resumed(*players[2]);
  EXPECT_EQ(first.view().at("view").at("seed"), seed);
  EXPECT_EQ(number_of(first.push("frame")), shown + 1);
  opponent.call("room.report", report_of("[2,0]"));
  EXPECT_EQ(opponent.view().at("result").at("winners"), json("[0,2]"));

  Client& reader = guest();
  const Frames stored = fetch_frames(reader, "match.frames", of_match);
  EXPECT_EQ(std::ssize(stored), tick_in_view(opponent));
  EXPECT_EQ(first_of(stored, seen.size()), seen);
  EXPECT_EQ(fetch_frames(first), stored);
  EXPECT_EQ(std::ranges::count_if(stored, [](const Json& frame) { return frame.as_array().size() == 3; }), 1);
  EXPECT_EQ(
      reader.call("match.frames", R"({"from":100000)" + of_match + "}"),
      json(fmt::format(R"({{"seed":{},"seats":4,"teams":2,"tick_rate":120,"options":"map","frames":[],"next":null}})",
                       serialize(seed))));
  EXPECT_GT(journal::verify_match(*database.connect(), games, match), 0);

  EXPECT_FALSE(store::delete_frames_before(*database.connect(), 0, 10, 2));
  EXPECT_TRUE(store::delete_frames_before(*database.connect(), INT64_MAX, 10, 2));
  EXPECT_EQ(rows_in("parlor_frames"), std::ssize(stored) - 1);
  EXPECT_FALSE(store::delete_frames_before(*database.connect(), INT64_MAX, 10, 100'000));
  EXPECT_EQ(rows_in("parlor_frames"), 0);
}

TEST_P(Lockstep, ARematchHasANewSeedAndCountsItsFramesFromOne) {
  const auto players = start_lockstep(2);
  const Json seed = players[0]->view().at("view").at("seed");
  frames_until(*players[0], 3);
  for (Client* player : players) player->call("room.report", report_of("[1]"));
  for (Client* player : players) player->call("room.ready");
  players[0]->unread_pushes.clear();
  players[0]->await("/match", "2");
  EXPECT_NE(players[0]->view().at("view").at("seed"), seed);
  EXPECT_EQ(tick_in_view(*players[0]), 0);
  EXPECT_EQ(number_of(players[0]->push("frame")), 1);
}

TEST_P(Lockstep, ADelayedWatcherGetsNoFrameEarlyUntilTheMatchEnds) {
  constexpr int delay = 60;
  const auto players = start_lockstep(2, R"(,"watch_delay_ms":500)");
  Client& early = watcher();
  notify(*players[0], "room.input", "1");
  const Frames played = frames_until(*players[0], delay + 20);
  const auto latest = [&] { return players[1]->call("room.view").at("tick").as_int64(); };

  Client& late = watcher();
  const std::int64_t shown = tick_in_view(late);
  EXPECT_GE(shown, 20);
  EXPECT_LE(shown, latest() - delay);
  EXPECT_EQ(number_of(late.push("frame")), shown + 1);
  const std::int64_t fetched = std::ssize(fetch_frames(late));
  EXPECT_LE(fetched, latest() - delay);
  const Frames watched = frames_until(early, delay + 20);
  EXPECT_GE(latest(), 2 * delay + 20);
  for (const Json& frame : watched) EXPECT_EQ(played.at(number_of(frame) - 1), frame);

  late.unread_pushes.clear();
  for (Client* player : players) player->call("room.report", report_of("[1]"));
  EXPECT_EQ(late.push("view").at("tick"), latest());
  EXPECT_EQ(std::ssize(fetch_frames(late)), latest());
}

TEST_P(Lockstep, TheQueuesMatchWaitsForLoadingAndIsRated) {
  std::array<Client*, 2> players{&guest(), &guest()};
  for (Client* player : players) player->call("queue.join", R"({"game":"lockstep","options":{"tick_rate":120}})");
  for (Client* player : players) player->await("/view/loading", "[0,1]");
  if (players[0]->view().at("seat") == 1) std::swap(players[0], players[1]);
  players[0]->call("room.ready");
  players[1]->await("/view/loading", "[1]");
  EXPECT_EQ(players[1]->call("room.view").at("tick"), 0);
  players[1]->call("room.ready");
  EXPECT_EQ(number_of(players[0]->push("frame")), 1);
  EXPECT_EQ(players[1]->refusal("room.ready"), "");

  // The winner does not wait for the loser's report, and is no quitter for that.
  players[0]->call("room.report", report_of("[0]"));
  players[0]->call("room.leave");
  players[1]->call("room.report", report_of("[0]"));
  EXPECT_EQ(players[1]->view().at("rated"), true);
  const auto record = [](Client* player) { return player->call("player.profile").at("games").at(0); };
  EXPECT_EQ(record(players[0]).at("won"), 1);
  EXPECT_GT(record(players[0]).at("rating").as_int64(), record(players[1]).at("rating").as_int64());
}

TEST_P(Lockstep, FramesStartWithoutASeatThatNeverLoads) {
  settings.rooms.ready_timeout_ms = 50;
  std::array<Client*, 2> players{&guest(), &guest()};
  for (Client* player : players) player->call("queue.join", R"({"game":"lockstep"})");
  EXPECT_EQ(number_of(players[0]->push("frame")), 1);
}

TEST_P(Lockstep, WithNoMajorityTheMatchIsDisputedAndUnrated) {
  std::array<Client*, 2> players{&guest(), &guest()};
  for (Client* player : players) player->call("queue.join", R"({"game":"lockstep"})");
  for (Client* player : players) {
    player->await("/rated", "true");
    player->call("room.ready");
  }
  EXPECT_EQ(players[0]->refusal("room.report", report_of("[2]")), "bad_argument");
  players[0]->call("room.report", report_of("[0]"));
  EXPECT_EQ(players[0]->refusal("room.report", report_of("[1]")), "already_reported");
  players[1]->call("room.report", report_of("[1]"));
  const Json record = players[0]->call("player.history").at("matches").at(0);
  EXPECT_EQ(record.at("result").at("reason"), "disputed");
  EXPECT_EQ(record.at("result").at("winners"), json("[]"));
  EXPECT_EQ(record.at("rated"), false);
}

}  // namespace
}  // namespace parlor::test::frames_test
