#include <gmock/gmock.h>

#include <boost/json/serialize.hpp>
#include <cmath>

#include "base/failure.h"
#include "base/patch.h"
#include "journal/recovery.h"
#include "parlor/rules_of.h"
#include "services/players/players.h"
#include "support/server_fixture.h"

namespace parlor::test {
namespace {

struct Stamp {
  static constexpr std::string_view name = "stamp";
  bool throws = false;
  bool wins = false;
  int padding = 0;
};
PARLOR_FIELDS(Stamp, throws, wins, padding)

struct Applied {
  std::int64_t tick = 0;
  int mark = 0;
  bool tap = false;
  int lag = 0;
};
PARLOR_FIELDS(Applied, tick, mark, tap, lag)

/// Shows each control of seat 0, and how many the others have had.
struct Recorder {
  static constexpr Info info{.name = "recorder", .tick_rate = 40, .max_lag = 5};

  struct Options {};
  struct Control {
    int mark = 0;
    bool tap = false;
  };
  struct View {
    std::vector<Applied> applied;
    int others = 0;
    int stamps = 0;
    int resumes = 0;
    int noise = 0;
    std::string padding;
  };
  using State = View;
  using Command = std::variant<Stamp>;
  static constexpr int fails_steer = -1;
  static constexpr int fails_tick = -2;
  static constexpr int fails_vet = -3;

  static State setup(const Options&, Step&) { return {}; }
  static void vet(const Control& control) {
    if (control.mark == fails_vet) throw std::logic_error("as asked");
  }

  static void steer(State& state, Seat seat, const Control& control, Step& step) {
    if (control.mark == fails_steer) throw std::logic_error("as asked");
    if (seat == 0) {
      state.applied.push_back({step.tick(), control.mark, control.tap, step.lag(seat)});
    } else {
      ++state.others;
    }
  }
  static void tick(State& state, Step& step) {
    if (!state.applied.empty() && state.applied.back().mark == fails_tick) throw std::logic_error("as asked");
    state.noise = step.random().below(1000);
    state.padding.assign(state.padding.size(), static_cast<char>('a' + step.tick() % 26));
  }
  static void on_resume(State& state, Step&) { ++state.resumes; }
  static Verdict check(const State&, Seat, const Command&) { return {}; }
  static void apply(State& state, Seat seat, const Command& command, Step& step) {
    const auto& stamp = std::get<Stamp>(command);
    ++state.stamps;
    state.padding.resize(stamp.padding, 'a');
    if (stamp.throws) throw std::logic_error("as asked");
    if (stamp.wins) step.finish({{seat}, "as asked"});
  }
  static View view(const State& state, Viewer) { return state; }
  static Control bot(const View&, BotTurn&) { return {}; }
};
PARLOR_FIELDS(Recorder::Control, mark, tap)
PARLOR_FIELDS(Recorder::View, applied, others, stamps, resumes, noise, padding)

std::string stamp(Stamp fields = {}) { return serialize(json_of(encode(Recorder::Command(fields)).node())); }

std::string control(const Client& client, int seq, int mark, bool tap = false, std::int64_t seen = 0) {
  return client.framed(
      client.encoded(fmt::format(R"([2,"room.control",[{},{},{{"mark":{},"tap":{}}}]])", seq, seen, mark, tap)));
}

Recorder::View shown(const Client& client) { return decode<Recorder::View>(data_of(client.view().at("view")).node()); }
std::int64_t tick_of(const Client& client) { return client.view().at("tick").as_int64(); }

void await_ticks(Client& client, int count) {
  client.call("room.view");
  for (const std::int64_t last = tick_of(client) + count; tick_of(client) < last;) client.next();
}

void await_ack(Client& client, int seq) {
  while (client.push("tick").at(2) != seq) {
  }
}

class Ticks : public EachTransport {
 protected:
  Ticks() { games.emplace("recorder", rules_of<Recorder>()); }
};
PARLOR_ON_EACH_TRANSPORT(Ticks);

TEST_P(Ticks, ControlsAreAppliedOneATickInOrderAndNamedByThePush) {
  auto [first, second] = start_match("recorder");
  first.socket().write(control(first, 1, 10) + control(first, 2, 20) + control(first, 2, 99) + control(first, 1, 99) +
                       control(first, 7, 30));
  await_ack(first, 7);
  const std::vector<Applied> applied = shown(first).applied;
  ASSERT_EQ(applied.size(), 3);
  EXPECT_THAT((std::array{applied[0].mark, applied[1].mark, applied[2].mark}), testing::ElementsAre(10, 20, 30));
  EXPECT_LT(applied[0].tick, applied[1].tick);
  EXPECT_LT(applied[1].tick, applied[2].tick);
  EXPECT_EQ(applied[2].tick, tick_of(first));
  await_ticks(first, 3);
  EXPECT_EQ(shown(first).applied.size(), 3);  // the last is not repeated
}

TEST_P(Ticks, ControlsThatMakeVetFailAreThrottled) {
  auto [first, second] = start_match("recorder");
  std::string flood;
  for (int seq = 1; seq <= 100; ++seq) flood += control(first, seq, Recorder::fails_vet);
  first.socket().write(flood);
  int failures = 0;
  while (first.push("error").at("code") == "game_error") ++failures;
  EXPECT_GE(failures, 10);
  EXPECT_LT(failures, 50);
}

TEST_P(Ticks, AFloodLosesItsOldestControlsButNotTheirTaps) {
  auto [first, second] = start_match("recorder");
  std::string flood;
  for (int seq = 1; seq <= 500; ++seq) flood += control(first, seq, seq, seq == 200);
  first.socket().write(flood);
  await_ack(first, 500);
  const std::vector<Applied> applied = shown(first).applied;
  EXPECT_LT(applied.size(), 250);
  EXPECT_EQ(std::ranges::adjacent_find(applied, {}, &Applied::tick), applied.end());
  EXPECT_TRUE(std::ranges::is_sorted(applied, {}, &Applied::mark));
  EXPECT_EQ(std::ranges::count(applied, true, &Applied::tap), 1);
}

TEST_P(Ticks, LagIsCappedAndNeverNegative) {
  auto [first, second] = start_match("recorder");
  await_ticks(first, 6);
  first.socket().write(control(first, 1, 0, false, INT64_MIN / 2) + control(first, 2, 0, false, INT64_MAX / 2));
  await_ack(first, 2);
  EXPECT_EQ(shown(first).applied.at(0).lag, Recorder::info.max_lag);
  EXPECT_EQ(shown(first).applied.at(1).lag, 0);
}

TEST_P(Ticks, ABadControlIsRefusedAloudAndChangesNothing) {
  auto [first, second] = start_match("recorder");
  const auto refusal = [](Client& client, std::string_view data) {
    client.send(fmt::format(R"([2,"room.control",{}])", data));
    return text_of(client.push("error").at("code"));
  };
  for (const char* data :
       {R"([1,0,{"mark":1e300,"tap":false}])", R"([1,0,{"mark":0.5,"tap":false}])", R"([1,0,{}])", "[1,0]", "{}"})
    EXPECT_EQ(refusal(first, data), "bad_argument") << data;
  if (transport == Transport::tcp_msgpack) {  // JSON has no NaN
    std::string not_a_number;
    Writer out(not_a_number);
    out.list(3).integer(2).text("room.control").list(3).integer(1).integer(0);
    out.map(2).text("mark").real(std::nan("")).text("tap").boolean(false);
    first.socket().write(first.framed(not_a_number));
    EXPECT_EQ(text_of(first.push("error").at("code")), "bad_argument");
  }

  const char* good = R"([1,0,{"mark":1,"tap":false}])";
  Client& other = guest();
  EXPECT_EQ(refusal(other, good), "not_in_room");
  other.call("room.join", R"({"room":"r","watch":true})");
  EXPECT_EQ(refusal(other, good), "not_seated");
  other.call("room.leave");
  other.call("room.create", R"({"game":"gomoku"})");
  EXPECT_EQ(refusal(other, good), "no_controls");
  await_ticks(first, 2);
  EXPECT_TRUE(shown(first).applied.empty());
}

TEST_P(Ticks, ADuellistCannotFloodTheOtherWithRelayedData) {
  auto [blue, red] = start_match("jungle");
  blue.send(R"([2,"room.send_others","anything"])");
  EXPECT_EQ(text_of(blue.push("error").at("code")), "no_signals");
}

TEST_P(Ticks, WhoeverJoinsOrResumesBetweenTicksHoldsTheServersView) {
  auto [first, second] = start_match("recorder");
  Client* player = &first;
  Random random = Random::from_number(1);
  for (int round = 0; round < 8; ++round) {
    Client& watcher = guest();
    watcher.call("room.join", R"({"room":"r","watch":true})");
    Client& back = connect();
    back.resume(*std::exchange(player, &back));
    back.push("view");
    back.socket().write(control(back, 1, round));  // a client that has come back may number from 1 again
    await_ack(back, 1);
    await_ticks(watcher, random.below(3));
    for (Client* client : {&watcher, &back, &second}) {
      const Json truth = client->call("room.view");
      EXPECT_EQ(client->view(), truth);
    }
    if (random.below(2) == 0) watcher.call("room.leave");
  }
}

TEST_P(Ticks, AllSeatsCanActInOneTickAndOneThatThrowsIsUndoneAlone) {
  auto [first, second] = start_match("recorder");
  await_ticks(first, 8);
  for (int round = 0; round < 10; ++round) {
    first.send_call("room.act", stamp());
    second.send_call("room.act", stamp({.throws = round % 2 == 0}));
  }
  for (int round = 0; round < 10; ++round) {
    EXPECT_TRUE(first.reply_to(first.last_call - 9 + round).at(3).is_null());
    EXPECT_EQ(second.reply_to(second.last_call - 9 + round).at(3).is_null(), round % 2 == 1);
  }
  await_ticks(first, 2);
  const Json truth = first.call("room.view");
  EXPECT_EQ(first.view(), truth);
  EXPECT_EQ(shown(first).stamps, 15);
}

TEST_P(Ticks, AControlThatMakesTheGameThrowIsRefusedAndTicksGoOn) {
  auto [first, second] = start_match("recorder");
  first.socket().write(control(first, 1, Recorder::fails_steer));
  EXPECT_EQ(first.push("error").at("code"), "game_error");
  first.socket().write(control(first, 2, 7));
  while (shown(second).applied.empty()) await_ticks(second, 1);
  EXPECT_EQ(shown(second).applied.front().mark, 7);
}

TEST_P(Ticks, AGameThatThrowsInATickClosesItsRoom) {
  auto [first, second] = start_match("recorder");
  first.socket().write(control(first, 1, Recorder::fails_tick));
  EXPECT_EQ(second.push("left").at("reason"), "game_error");
}

class StoredTicks : public EachEngine {
 protected:
  StoredTicks() { games.emplace("recorder", rules_of<Recorder>()); }

  match::RoomData stored_room() {
    const auto sql = database.connect();
    const store::Transaction snapshot(*sql, store::Access::read);
    return journal::recover_rooms(*sql, games, cluster::Shards().set(), services::players::mark_if_guest)
        .rooms.at(0)
        .state.data();
  }
};
PARLOR_ON_EACH_ENGINE(StoredTicks);

TEST_P(StoredTicks, ABotSteersItsSeat) {
  Client& player = guest();
  player.call("room.create", R"({"game":"recorder"})");
  player.call("room.add_bot");
  player.call("room.ready");
  while (shown(player).others < 10) player.next();
  EXPECT_EQ(player.view().at("rated"), false);
}

TEST_P(StoredTicks, AfterARestartTheMatchWaitsForItsPlayersAndItsReplayIsWhole) {
  settings.rooms.restart_wait_ms = 600'000;
  auto [first, second] = start_match("recorder");
  first.socket().write(control(first, 1, 10) + control(first, 2, 20));
  await_ack(first, 2);
  stop();
  const std::int64_t stopped_at = stored_room().tick;
  EXPECT_GE(stopped_at, tick_of(first));

  Client& back = connect();
  back.resume(first);
  back.await("/seats/0/online", "true");
  EXPECT_EQ(back.call("room.view").at("tick"), stopped_at);
  EXPECT_EQ(shown(back).resumes, 0);
  connect().resume(second);
  back.await("/view/resumes", "1");
  await_ticks(back, 10);
  back.call("room.act", stamp({.wins = true}));

  const std::string match = text_of(back.view().at("match_id"));
  EXPECT_EQ(failure_of([&] { journal::verify_match(*database.connect(), games, match); }), std::nullopt);
  Data replayed;
  const Json page = back.call("match.replay", fmt::format(R"({{"match":"{}"}})", match));
  for (const Json& step : page.at("steps").as_array())
    replayed = apply_patch(replayed.node(), data_of(step.at("patch")).node());
  for (const char* key : {"tick", "view", "result"}) EXPECT_EQ(json_of(replayed.node()).at(key), back.view().at(key));
}

TEST_P(StoredTicks, ItGoesOnWithoutAPlayerWhoStaysAway) {
  settings.rooms.restart_wait_ms = 50;
  auto [first, second] = start_match("recorder");
  stop();
  Client& back = connect();
  back.resume(first);
  back.await("/view/resumes", "1");
  await_ticks(back, 2);
  EXPECT_EQ(back.view().at("seats").at(1).at("online"), false);
}

TEST_P(StoredTicks, ItNeverRunsFarAheadOfItsJournalAndGoesBackIfAWriteFails) {
  auto [first, second] = start_match("recorder");
  await_ticks(first, 12);
  const auto sql = database.connect();
  sql->run("ALTER TABLE parlor_journal RENAME TO hidden");
  EXPECT_EQ(first.refusal("room.act", stamp()), "unavailable");
  second.unread_pushes.clear();
  Client& watcher = guest();
  EXPECT_EQ(watcher.refusal("room.join", R"({"room":"r","watch":true})"), "unavailable");
  second.call("room.view");
  std::int64_t furthest = 0;
  for (const Json& push : second.unread_pushes) {
    if (push.at(2) == "tick") furthest = std::max(furthest, push.at(3).at(0).as_int64());
  }
  EXPECT_LE(furthest - tick_of(second), Recorder::info.tick_rate / 4);
  EXPECT_EQ(shown(second).stamps, 0);

  sql->run("ALTER TABLE hidden RENAME TO parlor_journal");
  second.await("/view/resumes", "1");
  await_ticks(second, 2);
  EXPECT_EQ(shown(second).stamps, 0);
  EXPECT_EQ(watcher.refusal("room.join", R"({"room":"r","watch":true})"), "");
}

TEST_P(StoredTicks, ItPausesWhileTheDatabaseIsBusy) {
  auto [first, second] = start_match("recorder");
  const auto sql = database.connect();
  store::Transaction lock(*sql, store::Access::write);
  sql->run("UPDATE parlor_server SET format = format");
  const match::RoomData stored = stored_room();
  const std::int64_t limit = stored.tick + Recorder::info.tick_rate / 4;
  while (tick_of(first) < limit) first.next();

  first.send("[3,0,0]");
  const auto server_time = [&] {
    Json message;
    while ((message = first.next()).at(0) != 3) {
    }
    first.send("[3,0,0]");
    return message.at(2).as_int64();
  };
  for (const Millis until = server_time() + 100; server_time() < until;) ASSERT_EQ(tick_of(first), limit);
  lock.commit();
  await_ticks(first, 2);
}

TEST_P(StoredTicks, ASlowReaderGetsFewerViewsAndThenAWholeOne) {
  auto [first, second] = start_match("recorder");
  second.await("/phase", R"("playing")");
  second.unread_pushes.clear();
  first.call("room.act", stamp({.padding = 90'000}));
  for (const std::int64_t last = tick_of(first) + 150; tick_of(first) < last;) {
    first.next();
    first.unread_pushes.clear();
  }
  first.call("room.act", stamp());
  second.await("/view/stamps", "2");
  EXPECT_LT(std::ssize(second.unread_pushes), tick_of(second) - 20);
  const Json truth = second.call("room.view");
  EXPECT_EQ(second.view(), truth);
}

}  // namespace
}  // namespace parlor::test
