#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>
#include <ranges>

#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/floor.h"
#include "bench/support/pilot.h"
#include "cli/tables.h"
#include "games/arpg/arpg.h"
#include "host/built_in_games.h"
#include "host/server_core.h"

namespace parlor::bench::world {
namespace {

constexpr int players_per_monster = 10;

/// A square of open floor, with the starts and some slimes' lairs strewn over it.
void write_map(const std::filesystem::path& file, int players, int side) {
  std::string tiles(static_cast<std::size_t>(side) * side, '.');
  const int starts = std::min(players, side * side / 2);
  std::fill_n(std::fill_n(tiles.begin(), starts, '@'), starts / players_per_monster, 's');
  std::ranges::shuffle(tiles, std::minstd_rand(players));
  std::ofstream map(file);
  for (std::size_t row = 0; row < tiles.size(); row += side) map << tiles.substr(row, side) << '\n';
}

/// The side, in tiles, at which a player sees about 30 entities. Those near an edge see fewer, so small maps are
/// tighter.
int side_for(int players) {
  constexpr double sight = arpg::sight * 17.0 / 16 / arpg::tile;  // halfway between entering and leaving
  const double entities = players + players / static_cast<double>(players_per_monster);
  int side = 20;
  while (entities * std::numbers::pi * sight * sight / side / side * (1 - 0.85 * sight / side) > 30) ++side;
  return side;
}

/// Never still: it turns once a second.
Pilot::Steer walker(unsigned seed) {
  return [random = std::minstd_rand(seed), control = Data(), seed](std::int64_t step) mutable {
    if (step == 1 || (step + seed) % arpg::tick_rate == 0)
      control = encode(arpg::Arpg::Control{direction(static_cast<Angle>(random() % full_turn), arpg::full_stick)});
    return control;
  };
}

void enter(Client& client, std::uint16_t port, int number, const Task& done) {
  client.connect(port);
  client.call("auth.guest");
  client.call("character.create", from_json(fmt::format(R"({{"game": "arpg", "name": "Walker {}"}})", number)));
  client.call("world.enter", from_json(fmt::format(R"({{"game": "arpg", "character": "Walker {}"}})", number)),
              [done](Node) { done(); });
}

double tick_microseconds(Arguments flags, int players, int side) {
  const ScratchFolder tables("tables");
  cli::write_tables(host::built_in_games(), tables.path());
  std::ofstream(tables.path() / "arpg/world.csv") << "seats,gold,weapon\n" << players << ",0,\n";
  write_map(tables.path() / "arpg/map.txt", players, side);
  flags.insert(flags.end(), {"--threads", "1", "--tables", tables.path()});
  const Server server(flags);
  server.keep_to_one_core();

  Reactor reactor;
  std::deque<Pilot> pilots;
  for (int seed = 1; seed <= players; ++seed) pilots.emplace_back(reactor, walker(seed));
  constexpr std::size_t samples = 20;  // Decoding for all would overload the generator.
  for (std::size_t index = 0; index < samples; ++index) pilots[index].entities.emplace();
  reactor.run_each(std::views::iota(0, players),
                   [&](int number, const Task& done) { enter(pilots[number].client(), server.port(), number, done); });

  const double microseconds = measure_ticks(reactor, server, pilots, arpg::tick_rate).cpu_microseconds;
  std::size_t seen = 0;
  for (std::size_t index = 0; index < samples; ++index) seen += pilots[index].entities->size();
  fmt::print("  {} by {} tiles, and {} entities in sight\n", side, side, seen / samples);
  return microseconds;
}

}  // namespace

void measure(const Arguments& flags) {
  const double floor = floor_microseconds();
  const double few = tick_microseconds(flags, 200, side_for(200));
  const double many = tick_microseconds(flags, 2000, side_for(2000));
  tick_microseconds(flags, 500, 8);
  fmt::print("{:.1f} µs a tick / {:.1f} µs a delivery of the floor: {:.2f} (target: at most 1.8)\n", many, floor,
             many / floor);
  fmt::print("among 2,000 / among 200: {:.2f} (target: at most 1.5)\n", many / few);
}

}  // namespace parlor::bench::world
