#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <list>

#include "host/built_in_games.h"
#include "support/client.h"
#include "support/scratch_database.h"

namespace parlor::test {

/// A real server in this process, on three loops so that most rooms span them. It starts with the first connection.
class ServerTest : public testing::Test {
 protected:
  explicit ServerTest(Engine engine = Engine::sqlite);

  const host::Ports& ports();
  Client& connect();
  /// Connected, welcomed and signed in.
  Client& guest(std::string_view name = "Guest");
  /// Two guests in a running match, in room "r".
  std::pair<Client&, Client&> start_match(std::string_view game, std::string_view options = "{}");
  std::size_t room_count();

  /// Stops the server cleanly. The next connection starts it again.
  void stop();
  /// Stops it, and leaves its rooms as a crash would.
  void crash();

  ScratchDatabase database;
  match::Catalog games = host::built_in_games();
  Routes routes;
  host::Settings settings;
  Transport transport = Transport::tcp_msgpack;
  std::optional<host::Server> server;

 private:
  std::list<Client> clients_;
  Client* lister_ = nullptr;
};

class EachTransport : public ServerTest, public testing::WithParamInterface<Transport> {
 protected:
  EachTransport() { transport = GetParam(); }
};

class EachEngine : public ServerTest, public testing::WithParamInterface<Engine> {
 protected:
  EachEngine() : ServerTest(ScratchDatabase::has_mysql() ? GetParam() : Engine::sqlite) {}
  void SetUp() override;
};

std::string engine_name(const testing::TestParamInfo<Engine>& info);
std::string transport_name(const testing::TestParamInfo<Transport>& info);
std::string place(int x, int y);

#define PARLOR_ON_EACH_ENGINE(Suite) \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Engine::sqlite, Engine::mysql), engine_name)

#define PARLOR_ON_EACH_TRANSPORT(Suite)                                                                        \
  INSTANTIATE_TEST_SUITE_P(                                                                                    \
      , Suite,                                                                                                 \
      testing::Values(Transport::tcp_msgpack, Transport::tcp_json, Transport::ws_msgpack, Transport::ws_json), \
      transport_name)

}  // namespace parlor::test
