#include "fuzz/machine.h"

#include "base/embedded.h"
#include "games/doudizhu/doudizhu.h"
#include "games/gomoku/gomoku.h"
#include "games/jungle/jungle.h"
#include "host/built_in_games.h"
#include "parlor/rules_of.h"
#include "script/games.h"
#include "sim/playbook.h"

namespace parlor::fuzz {
namespace {

constexpr int steps_for_a_script = 10'000;
constexpr int max_steps = 500'000;
constexpr Millis patience_ms = 120'000;

/// The better bots take long, and watch the real clock.
template <class Game>
struct WithQuickBot : Game {
  static typename Game::Command bot(const typename Game::View& view, BotTurn& turn) {
    turn.level = 1;
    return Game::bot(view, turn);
  }
};

struct QuickJungle : jungle::Jungle {
  static State setup(const Options& options, parlor::Step& step) {
    State state = Jungle::setup(options, step);
    state.countdown_ticks = 5;
    state.hit_points = {50, 50};
    return state;
  }
};

/// It is kept between inputs, since making the tables would take longer than most scripts do.
struct Hardware {
  sim::Schedule schedule{0, false};
  sim::Disk disk{schedule, false};
};

Hardware& hardware() {
  static Hardware only;
  return only;
}

void wipe(store::Sql& sql) {
  std::vector<std::string> statements{"UPDATE parlor_server SET epoch = 0"};
  sql.each("SELECT type, name FROM sqlite_master WHERE type != 'index' AND name != 'parlor_server'", {},
           [&](const store::Row& row) {
             const std::string_view name = row.bytes(1);
             statements.push_back(name.starts_with("parlor_") || name.starts_with("sqlite_")
                                      ? fmt::format("DELETE FROM {}", name)
                                      : fmt::format("DROP {} IF EXISTS {}", row.bytes(0), name));
           });
  for (const std::string& statement : statements) sql.run(statement);
}

Routes echoes() {
  Routes routes;
  for (const char* dialect : {"landlord", "jungle", "arpg", "unet"})
    routes.on_other_messages(dialect,
                             [](Context& context, const DialectMessage& message) { context.send_all(message); });
  routes.add("echo.back", [](Context& context, const Data& args) {
    context.store_data("last", args, {});
    context.push_data(std::nullopt, "echo", args);
    return context.load_data("last", {});
  });
  return routes;
}

}  // namespace

const match::Catalog& games() {
  static const match::Catalog catalog = [] {
    match::Catalog all = host::built_in_games();
    all["arpg"] = sim::playbook_of("arpg").rules;
    all["jungle"] = rules_of<QuickJungle>();
    all["gomoku"] = rules_of<WithQuickBot<gomoku::Gomoku>>();
    all["doudizhu"] = rules_of<WithQuickBot<doudizhu::DouDizhu>>();
    Files lua = as_files(lua_starter());
    std::erase_if(lua, [](const File& file) { return file.name != "game.lua"; });
    all["noughts"] = script::lua_rules("noughts", lua);
    return all;
  }();
  return catalog;
}

std::string packed(std::string_view payload) {
  try {
    return std::string(from_json(payload).encoded());
  } catch (const BadValue&) {
    return std::string(payload);
  }
}

Machine::Machine(const Script& script, sim::Backend::Observer& observer)
    : schedule(hardware().schedule),
      disk(hardware().disk),
      network(schedule, 2, script.has('w') ? 200 : 65'536),
      observer_(observer) {
  schedule = {script.heading.size(), false};
  disk.stall(0);
  wipe(disk.contents());
  settings.link.timeout_ms = 6000;
  settings.rooms.seat_hold_ms = 2500;
  settings.rooms.restart_wait_ms = 300;
  settings.rooms.bots = {.delay_ms = 100, .cover_after_ms = 500};
  settings.bots_after_ms = 300;
  settings.hash_cost = {.memory_bytes = 8192, .passes = 1};
  if (script.has('w')) settings.link.max_output_bytes = 8000;
  if (script.has('h')) handlers.add(echoes());
}

Machine::~Machine() {
  kill();
  schedule = {0, false};
}

void Machine::start() {
  server_.emplace(sim::Server::Machine{schedule, network, disk, observer_}, settings, catalog, handlers);
}

void Machine::run_for(Millis duration) {
  bool over = false;
  schedule.after(duration, [&over] { over = true; });
  while (!over) {
    schedule.step();
    require(++steps_ < max_steps, "the server is spinning");
  }
}

void Machine::wait(std::string_view payload) {
  constexpr std::array<Millis, 7> durations{5, 50, 300, 1000, 3500, 7000, 35'000};
  constexpr Millis slice = 500;
  for (Millis left = durations[take_choice(payload, durations.size())]; left > 0 && !tired(); left -= slice)
    run_for(std::min(left, slice));
}

void Machine::await(const std::function<std::string_view()>& obstacle) {
  const Millis deadline = schedule.now() + patience_ms;
  for (std::string_view left = obstacle(); !left.empty(); left = obstacle()) {
    require(schedule.now() < deadline, "after two minutes, {}", left);
    run_for(10 + (schedule.now() + patience_ms - deadline) / 2);
  }
}

bool Machine::tired() const { return steps_ > steps_for_a_script; }

void Machine::expect_to_empty() {
  await([this]() -> std::string_view {
    if (server_->sessions() > 0) return "a session is left";
    const auto sleeps = [](const match::RoomState* state) { return state->info().is_world() && !state->ticking(); };
    if (!std::ranges::all_of(server_->states(), sleeps)) return "a room is left";
    store::Sql& sql = disk.contents();
    if (sql.number("SELECT 1 FROM parlor_rooms WHERE game != 'arpg'")) return "a room is left on the disk";
    if (sql.number("SELECT 1 FROM parlor_characters WHERE room IS NOT NULL")) return "a character is still in a room";
    return sql.number("SELECT 1 FROM parlor_sessions") ? "a session is left on the disk" : "";
  });
  require(!server_->backend().has_refused_writes(), "a commit failed, which harms everyone who is in it");
}

}  // namespace parlor::fuzz
