#pragma once

#include "base/embedded.h"
#include "support/scratch_folder.h"
#include "support/server_fixture.h"

namespace parlor::test {

/// A server with the games of a folder, which it reads whenever it starts.
class LuaServer : public ServerTest {
 protected:
  LuaServer() {
    settings.games_folder = folder.path;
    settings.rooms.bots.delay_ms = 0;
    for (const File& file : as_files(lua_starter())) folder.write("noughts/" + file.name, file.text);
    write_adder("1");
  }

  /// The command `add` raises the total by `step`, and then commits the fault that it names.
  void write_adder(std::string_view step, std::string_view more = "") {
    folder.write("adder/game.lua", fmt::format(R"(
local game = {{ fields = {{ commands = {{ add = {{ fault = "string?" }} }}, view = {{ total = "int" }} }} }}
function game.setup() return {{ total = 0 }} end
function game.view(state) return {{ total = state.total }} end
function game.apply(state, seat, command, args)
  state.total = state.total + {}
  if args.fault == "error" then error("as asked") end
  if args.fault == "float" then state.total = 0.5 end
  while args.fault == "loop" do end
  while args.fault == "memory" do state[#state + 1] = ("x"):rep(1000):rep(500) end
  if args.fault == "timer" then room.set_timer("fuse", 1) end
end
function game.on_timer() error("as asked") end
{}
return game)",
                                               step, more));
  }

  Client& resumed(const Client& earlier) {
    Client& client = connect();
    EXPECT_EQ(client.resume(earlier).at("resumed"), true);
    return client;
  }

  static Json total_after_adding(Client& client) {
    client.call("room.act", R"({"do":"add"})");
    return client.call("room.view").at("view").at("total");
  }

  /// What one `add` does in a room that is made now.
  Json step_of_a_new_room() {
    Client& first = guest();
    Client& second = guest();
    const std::string room = text_of(first.call("room.create", R"({"game":"adder"})").at("room"));
    second.call("room.join", fmt::format(R"({{"room":"{}"}})", room));
    for (Client* player : {&first, &second}) player->call("room.ready");
    return total_after_adding(first);
  }

  ScratchFolder folder;
};

}  // namespace parlor::test
