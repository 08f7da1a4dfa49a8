#include <gmock/gmock.h>

#include "journal/recovery.h"
#include "parlor/rules_of.h"
#include "support/frame_match.h"

namespace parlor::test::checksums_test {
namespace {

using room::checksum_of_snapshot;

/// Adds up its inputs. The seat that brings the sum to 100 wins.
struct Adder {
  static constexpr Info info{.name = "adder", .frame_sync = true};

  struct Options {};
  struct State {
    std::int64_t seed = 0;
    std::int64_t frame = 0;
    std::int64_t sum = 0;
  };
  using View = FrameView;

  static FrameSettings frame_settings(const Options&) {
    return {.tick_rate = 120, .checksum_interval = 10, .snapshot_interval = 120};
  }
  static State setup(const Options&, Step& step) { return {step.frame_seed()}; }
  static void run_frame(State& state, const InputFrame& frame, Step& step) {
    state.frame = frame.number;
    for (const auto& [seat, data] : frame.inputs) {
      if (data.node().kind() != Kind::integer) throw SteerFailed(seat, BadValue("as asked"));
      state.sum += data.node().integer();
      if (state.sum >= 100) return step.finish({{seat}, "sum"});
    }
  }
};
PARLOR_FIELDS(Adder::State, seed, frame, sum)

class Checksums : public FrameMatch {
 protected:
  Checksums() { games.emplace("adder", rules_of<Adder>()); }

  /// Each player waits for that frame, and sends the checksum of the state that it claims to have.
  static void vote(const std::vector<Client*>& players, std::int64_t frame, const std::vector<std::string>& states) {
    for (std::size_t seat = 0; seat < states.size(); ++seat) {
      frames_until(*players[seat], frame);
      send_checksum(*players[seat], frame, checksum_of_snapshot(states[seat]));
    }
  }

  static std::string piece(std::int64_t frame, std::size_t size, std::size_t offset, std::string_view bytes) {
    return fmt::format(R"({{"frame":{},"size":{},"offset":{},"data":{}}})", frame, size, offset, json_bytes(bytes));
  }

  static Json await_snapshot(Client& client) {
    for (;; client.push("frame")) {
      if (Json snapshot = client.call("room.snapshot"); snapshot.at("frame") != 0) return snapshot;
    }
  }
};
PARLOR_ON_EACH_ENGINE(Checksums);

TEST_P(Checksums, ADivergenceNamesTheFrameAndTheMinorityOnce) {
  const auto players = start_lockstep(3, R"(,"checksum_interval":5)");
  vote(players, 5, {"a", "a", "a"});
  vote(players, 10, {"b", "wrong", "b"});
  for (Client* player : players) EXPECT_EQ(next_event(*player, "divergence"), json(R"({"frame":10,"seats":[1]})"));
  vote(players, 15, {"c", "wrong", "c"});
  vote(players, 20, {"wrong", "d", "d"});
  EXPECT_EQ(next_event(*players[2], "divergence"), json(R"({"frame":20,"seats":[0]})"));
}

TEST_P(Checksums, WithNoMajorityAllAreNamed) {
  const auto players = start_lockstep(2, R"(,"checksum_interval":5)");
  vote(players, 5, {"a", "b"});
  EXPECT_EQ(next_event(*players[0], "divergence"), json(R"({"frame":5,"seats":[0,1]})"));
}

TEST_P(Checksums, OnlyASnapshotWithTheMajoritysChecksumIsKept) {
  const auto players = start_lockstep(3, R"(,"checksum_interval":10,"snapshot_interval":120,"watch_delay_ms":8000)");
  vote(players, 10, {"a", "a", "a"});
  const std::int64_t first = next_event(*players[0], "snapshot_wanted").at("frame").as_int64();
  EXPECT_EQ(players[1]->refusal("room.put_snapshot", piece(first, 1, 0, "x")), "not_wanted");
  EXPECT_EQ(players[0]->refusal("room.put_snapshot", piece(first, (1 << 20) + 1, 0, "x")), "bad_argument");
  EXPECT_EQ(players[0]->refusal("room.put_snapshot", piece(first, 1, 0, "xx")), "bad_argument");
  EXPECT_EQ(players[0]->refusal("room.put_snapshot", piece(first, 2, 1, "x")), "bad_argument");
  players[0]->call("room.put_snapshot", piece(first, 5, 0, "false"));
  vote(players, first, {"true", "true", "true"});

  const std::int64_t second = next_event(*players[1], "snapshot_wanted").at("frame").as_int64();
  EXPECT_EQ(players[2]->call("room.snapshot").at("size"), 0);
  const std::string state = std::string(32 << 10, '\0') + "\xff rest";
  vote(players, second, {"wrong", state, state});
  players[1]->call("room.put_snapshot", piece(second, state.size(), 0, state.substr(0, 32 << 10)));
  players[1]->call("room.put_snapshot", piece(second, state.size(), 32 << 10, state.substr(32 << 10)));

  const Json start = await_snapshot(*players[2]);
  const Json rest = players[2]->call("room.snapshot", fmt::format(R"({{"frame":{},"offset":32768}})", second));
  EXPECT_EQ(start.at("frame"), second);
  EXPECT_EQ(start.at("size"), state.size());
  EXPECT_EQ(bytes_in(start.at("checksum")), checksum_of_snapshot(state));
  EXPECT_EQ(bytes_in(start.at("data")) + bytes_in(rest.at("data")), state);

  Client& delayed = watcher();
  EXPECT_EQ(delayed.call("room.snapshot").at("frame"), 0);
  EXPECT_EQ(delayed.call("room.snapshot", fmt::format(R"({{"frame":{}}})", second)).at("size"), 0);
  for (Client* player : players) player->call("room.report", report_of("[0]"));
  EXPECT_EQ(rows_in("parlor_frame_snapshots"), 0);
}

TEST_P(Checksums, AJudgeFindsADuelsCheaterMakesSnapshotsAndDecides) {
  auto [first, second] = start_match("adder");
  EXPECT_EQ(first.view().at("view").at("judged"), true);
  const std::int64_t seed = first.view().at("view").at("seed").as_int64();
  const auto state_at = [&](std::int64_t frame) { return std::string(encode(Adder::State{seed, frame}).encoded()); };
  vote({&first, &second}, 10, {"wrong", state_at(10)});
  EXPECT_EQ(next_event(second, "divergence"), json(R"({"frame":10,"seats":[0]})"));
  const Json snapshot = await_snapshot(second);
  EXPECT_EQ(bytes_in(snapshot.at("data")), state_at(snapshot.at("frame").as_int64()));

  for (Client* player : {&first, &second}) player->call("room.report", report_of("[0]"));
  notify(first, "room.input", "60");
  next_inputs(second, 1);
  crash();

  resumed(first);
  Client& winner = resumed(second);
  notify(winner, "room.input", "40");
  EXPECT_THAT(next_inputs(winner, 1), testing::ElementsAre(json("[1,40]")));
  winner.await("/result/winners", "[1]");
  EXPECT_EQ(fetch_frames(winner).back().at(1), json("[[1,40]]"));
  EXPECT_GT(journal::verify_match(*database.connect(), games, text_of(winner.view().at("match_id"))), 0);
}

TEST_P(Checksums, AnInputThatFailsTheJudgeReachesNobodyAndCostsOthersNothing) {
  auto [first, second] = start_match("adder");
  const std::int64_t frame = first.call("room.view").at("tick").as_int64() + 60;
  notify(second, "room.input_at", fmt::format("[{},5]", frame));
  notify(first, "room.input_at", fmt::format(R"([{},"fails"])", frame));
  EXPECT_EQ(first.push("error").at("code"), "game_error");
  EXPECT_THAT(next_inputs(second, 1), testing::ElementsAre(json("[1,5]")));
}

}  // namespace
}  // namespace parlor::test::checksums_test
