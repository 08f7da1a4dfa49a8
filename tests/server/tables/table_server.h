#pragma once

#include <gmock/gmock.h>

#include "support/scratch_folder.h"
#include "support/server_fixture.h"

namespace parlor::test {

/// A server with the Lua game `table`, which logs what it hears of its seats, and does what its commands say.
class TableServer : public EachEngine {
 protected:
  TableServer() {
    settings.games_folder = folder.path;
    settings.start_after_ms = 0;
    settings.rooms.bots.delay_ms = 0;
  }

  /// `more` has the game's settings, and may replace its functions.
  void write_game(std::string_view more) {
    folder.write("table/game.lua", std::string(R"(
local game = { fields = {
  commands = {
    move = {}, fuse = {}, show = { map = "string" }, pay = { to = "seat", chips = "int" }, hoard = {},
    finish = { ranks = "int?[]?", winners = "seat[]?", scores = "int[]?" },
  },
  view = { heard = "string[]", names = "string[]", chips = "int[]" },
} }
function game.setup() return { heard = {} } end
function game.on_seat(state, seat, change)
  if change == "joined" or change == "left" then table.insert(state.heard, room.player(seat).name .. " " .. change) end
end
function game.on_timer() error("as asked") end
function game.apply(state, seat, command, args)
  if command == "finish" then room.finish(args) end
  if command == "fuse" then room.set_timer("fuse", 1) end
  if command == "show" then room.set_property("map", args.map) end
  if command == "hoard" then room.set_data(seat, { chips = 0, more = ("x"):rep(17000) }) end
  if command == "pay" then
    room.set_data(seat, { chips = room.player(seat).data.chips - args.chips })
    room.set_data(args.to, { chips = room.player(args.to).data.chips + args.chips })
  end
end
function game.view(state)
  local names, chips = {}, {}
  for seat = 1, room.seats() do
    local player = room.player(seat)
    names[seat], chips[seat] = player and player.name or "", player and player.data and player.data.chips or 0
  end
  return { heard = state.heard, names = names, chips = chips }
end
)") + std::string(more) + "\nreturn game");
  }

  Client& host(std::string_view name, std::string_view more = "") {
    Client& client = guest(name);
    client.call("room.create", fmt::format(R"({{"game":"table","room":"r"{}}})", more));
    return client;
  }

  Client& seated(std::string_view name, std::string_view more = "") {
    Client& client = guest(name);
    client.call("room.join", fmt::format(R"({{"room":"r"{}}})", more));
    return client;
  }

  Client& resumed(const Client& earlier) {
    Client& client = connect();
    EXPECT_EQ(client.resume(earlier).at("resumed"), true);
    return client;
  }

  static Json shown(Client& client, std::string_view field) { return client.call("room.view").at("view").at(field); }
  static std::string id_of(Client& client) { return text_of(client.call("player.profile").at("player")); }
  static std::string kicking(Client& client) { return fmt::format(R"({{"player":"{}"}})", id_of(client)); }

  ScratchFolder folder;
};

#define PARLOR_ON_SQLITE(Suite) INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Engine::sqlite), engine_name)

}  // namespace parlor::test
