#include "support/server_fixture.h"

#include "parlor/rules_of.h"
#include "support/jsonl.h"
#include "support/probe_game.h"

namespace parlor::test {

ServerTest::ServerTest(Engine engine) : database(engine) {
  games.emplace("probe", rules_of<Probe>());
  settings.database = database.location();
  settings.hash_cost = {.memory_bytes = 8192, .passes = 1};
  settings.threads = 3;
  settings.any_ports = true;
  settings.dialects = {"all"};
  settings.unthrottled = {"127.0.0.0/8"};
  settings.link.timeout_ms = 600'000;
}

const host::Ports& ServerTest::ports() {
  if (!server) server.emplace(settings, host::Content(games, routes));
  return server->ports();
}

void ServerTest::stop() {
  server.reset();
  lister_ = nullptr;
}

/// A clean stop only adds to the journals and replaces snapshots, so putting the old ones back undoes it.
void ServerTest::crash() {
  const auto sql = database.connect();
  const std::vector<store::StoredRoom> rooms = store::load_rooms(*sql);
  stop();
  for (const store::StoredRoom& room : rooms) {
    store::put_snapshot(*sql, room.snapshot);
    for (const store::Entry& entry : room.entries) {
      if (store::load_entries(*sql, entry.journal, entry.seq, 1).empty()) store::append(*sql, entry);
    }
  }
}

void EachEngine::SetUp() {
  if (GetParam() == Engine::sqlite || ScratchDatabase::has_mysql()) return;
  ASSERT_FALSE(running_in_ci()) << "CI needs MariaDB";
  GTEST_SKIP() << "run it under scripts/with-mariadb";
}

std::string engine_name(const testing::TestParamInfo<Engine>& info) {
  return info.param == Engine::sqlite ? "Sqlite" : "Mysql";
}

Client& ServerTest::connect() { return clients_.emplace_back(ports(), transport); }

Client& ServerTest::guest(std::string_view name) {
  Client& client = connect();
  client.hello();
  client.call("auth.guest", fmt::format(R"({{"name":"{}"}})", name));
  return client;
}

std::pair<Client&, Client&> ServerTest::start_match(std::string_view game, std::string_view options) {
  Client& first = guest("First");
  Client& second = guest("Second");
  first.call("room.create", fmt::format(R"({{"game":"{}","room":"r","options":{}}})", game, options));
  second.call("room.join", R"({"room":"r"})");
  if (game != "relay") {
    second.call("room.ready");
    first.call("room.ready");
  }
  return {first, second};
}

std::size_t ServerTest::room_count() {
  if (!lister_) lister_ = &guest();
  return lister_->call("room.list", R"({"limit":200})").at("rooms").as_array().size();
}

std::string transport_name(const testing::TestParamInfo<Transport>& info) {
  constexpr std::array names{"TcpMsgpack", "TcpJson", "WsMsgpack", "WsJson"};
  return names.at(static_cast<std::size_t>(info.param));
}

std::string place(int x, int y) { return fmt::format(R"({{"do":"place","x":{},"y":{}}})", x, y); }

}  // namespace parlor::test
