#include <gmock/gmock.h>

#include "parlor/rules_of.h"
#include "support/meadow_game.h"
#include "support/server_fixture.h"

namespace parlor::test::compact_test {
namespace {

/// All that it shows follows from the tick, so each copy can be checked by itself.
struct Drift {
  static constexpr Info info{.name = "drift", .tick_rate = 60};

  struct Options {};
  struct Control {};
  struct State {
    std::int64_t tick = 0;
  };
  struct View {
    Viewer viewer;
    Rounded<100> x;
    std::vector<std::int64_t> trail;
  };

  static State setup(const Options&, Step&) { return {}; }
  static void steer(State&, Seat, const Control&, Step&) {}
  static void tick(State& state, Step& step) { state.tick = step.tick(); }
  static View view(const State& state, Viewer viewer) {
    return {viewer, static_cast<double>(state.tick) / 7 + 0.001, std::vector<std::int64_t>(state.tick % 5, state.tick)};
  }
};
PARLOR_FIELDS(Drift::State, tick)
PARLOR_FIELDS(Drift::View, viewer, x, trail)

bool is_bytes(const Json& value) { return value.is_object() && value.as_object().contains("$bin"); }

class CompactPatches : public ServerTest {
 protected:
  CompactPatches() {
    games.emplace("drift", rules_of<Drift>());
    games.emplace("meadow", rules_of<Meadow>(Meadow::files(4, 1)));
  }

  Client& player(std::string_view form) {
    Client& client = connect();
    client.hello(fmt::format(R"({{"protocol":1,"patches":"{}"}})", form));
    client.call("auth.guest");
    return client;
  }

  Client& resumed(const Client& earlier, std::string_view form) {
    Client& client = connect();
    client.last_call = earlier.last_call;
    const Json welcome =
        client.hello(fmt::format(R"({{"protocol":1,"patches":"{}","resume":"{}"}})", form, earlier.token));
    EXPECT_EQ(welcome.at("resumed"), true);
    return client;
  }

  static void start_duel(Client& first, Client& second) {
    first.call("room.create", R"({"game":"drift","room":"r"})");
    second.call("room.join", R"({"room":"r"})");
    for (Client* client : {&first, &second}) client->call("room.ready");
  }

  static void expect_ticks(Client& client, bool compact) {
    EXPECT_EQ(client.push("view").as_object().contains("types"), compact);
    for (int count = 0; count < 12; ++count) {
      EXPECT_EQ(is_bytes(client.push("tick").at(1)), compact);
      const auto shown = decode<replication::RoomView>(data_of(client.view()).node());
      EXPECT_EQ(encode(decode<Drift::View>(shown.view.node())), encode(Drift::view({shown.tick}, shown.seat)));
    }
  }

  Client& walker(std::string_view form, std::string_view name) {
    Client& client = player(form);
    client.call("character.create", fmt::format(R"({{"game":"meadow","name":"{}"}})", name));
    client.call("world.enter", fmt::format(R"({{"game":"meadow","character":"{}"}})", name));
    return client;
  }

  /// Reads until the client sees the walkers at these places, by seat.
  static void await_places(Client& client, bool compact, const std::vector<int>& places) {
    for (std::vector<int> seen; seen != places;) {
      EXPECT_EQ(is_bytes(client.push("tick").at(4)), compact);
      seen.clear();
      for (const auto& [id, entity] : client.entities) seen.push_back(decode<Meadow::Entity>(entity.node()).at.x);
    }
  }
};

TEST_F(CompactPatches, PlayersAndWatchersEachGetTheFormThatTheyAskedFor) {
  Client& first = player("compact");
  Client& second = player("plain");
  start_duel(first, second);
  expect_ticks(first, true);
  expect_ticks(second, false);
  for (const std::string_view form : {"compact", "plain", "compact"}) {
    Client& watcher = player(form);
    watcher.call("room.join", R"({"room":"r","watch":true})");
    expect_ticks(watcher, form == "compact");
  }
}

TEST_F(CompactPatches, ASessionResumesWithTheOtherFormAlsoAfterARestart) {
  Client& first = player("compact");
  Client& second = player("compact");
  start_duel(first, second);
  expect_ticks(first, true);
  Client& plain = resumed(first, "plain");
  expect_ticks(plain, false);
  Client& compact = resumed(plain, "compact");
  expect_ticks(compact, true);

  stop();
  Client& first_again = resumed(compact, "plain");
  Client& second_again = resumed(second, "compact");
  expect_ticks(first_again, false);
  expect_ticks(second_again, true);
}

TEST_F(CompactPatches, AMatchFromTheQueueHasThemFromItsFirstView) {
  Client& first = player("compact");
  Client& second = player("plain");
  for (Client* client : {&first, &second}) client->call("queue.join", R"({"game":"drift"})");
  expect_ticks(first, true);
  expect_ticks(second, false);
}

TEST_F(CompactPatches, ATicketFromAnEarlierLinkLeadsToTheFormOfTheNewOne) {
  Client& earlier = player("compact");
  earlier.call("queue.join", R"({"game":"drift"})");
  Client& first = resumed(earlier, "plain");
  Client& second = player("compact");
  second.call("queue.join", R"({"game":"drift"})");
  expect_ticks(first, false);
  expect_ticks(second, true);
}

TEST_F(CompactPatches, EntitiesComeChangeAndGoInBothForms) {
  Client& ada = walker("compact", "Ada");
  Client& lin = walker("plain", "Lin");
  EXPECT_EQ(ada.push("view").at_pointer("/types/entity/fields/0/name"), "name");
  int seq = 0;
  for (const int x : {300, -700, 5000, 100}) {
    lin.send(fmt::format(R"([2,"room.control",[{},0,{{"to":[{},0]}}]])", ++seq, x));
    await_places(ada, true, x == 5000 ? std::vector{0} : std::vector{0, x});
    await_places(lin, false, x == 5000 ? std::vector{x} : std::vector{0, x});
  }
  await_places(resumed(ada, "plain"), false, {0, 100});
  await_places(resumed(lin, "compact"), true, {0, 100});
}

TEST_F(CompactPatches, AJsonLinkStaysPlain) {
  transport = Transport::ws_json;
  Client& first = player("compact");
  start_duel(first, player("compact"));
  expect_ticks(first, false);
}

TEST_F(CompactPatches, AGameWithoutTicksSendsNoTypes) {
  Client& client = player("compact");
  client.call("room.create", R"({"game":"gomoku"})");
  EXPECT_FALSE(client.push("view").as_object().contains("types"));
}

TEST_F(CompactPatches, AnUnknownFormIsRefusedWithTheKnownOnes) {
  Client& client = connect();
  client.send(R"([0,{"protocol":1,"patches":"zip"}])");
  const Json bye = client.next();
  EXPECT_EQ(bye.at(1), "malformed");
  EXPECT_THAT(text_of(bye.at(2)), testing::HasSubstr("patches: expected one of: plain compact"));
}

}  // namespace
}  // namespace parlor::test::compact_test
