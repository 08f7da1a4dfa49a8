#include <algorithm>
#include <array>
#include <cstdio>

#include "bench/benchmarks.h"

namespace parlor::bench {
namespace {

struct Benchmark {
  std::string_view name;
  Measure* measure;
};

// The usage in scripts/bench says what each measures.
constexpr std::array benchmarks{
    Benchmark{"bot_load", bot_load::measure},
    Benchmark{"csharp_moves", csharp_moves::measure},
    Benchmark{"csharp_reloads", csharp_reloads::measure},
    Benchmark{"csharp_ticks", csharp_ticks::measure},
    Benchmark{"doudizhu_bots", doudizhu_bots::measure},
    Benchmark{"doudizhu_sets", doudizhu_sets::measure},
    Benchmark{"duels", duels::measure},
    Benchmark{"durability", durability::measure},
    Benchmark{"frames", frames::measure},
    Benchmark{"gomoku_bots", gomoku_bots::measure},
    Benchmark{"hooks", hooks::measure},
    Benchmark{"login_storm", login_storm::measure},
    Benchmark{"lua", lua::measure},
    Benchmark{"matchmaking", matchmaking::measure},
    Benchmark{"math", math::measure},
    Benchmark{"patches", patches::measure},
    Benchmark{"rank", rank::measure},
    Benchmark{"recovery", recovery::measure},
    Benchmark{"route_floods", route_floods::measure},
    Benchmark{"udp_ticks", udp_ticks::measure},
    Benchmark{"world", world::measure},
};

}  // namespace
}  // namespace parlor::bench

int main(int argc, char** argv) {
  using namespace parlor::bench;
  const auto* chosen = std::ranges::find(benchmarks, std::string_view(argc > 1 ? argv[1] : ""), &Benchmark::name);
  if (chosen == benchmarks.end()) {
    std::fputs("usage: parlor_bench NAME [ARGS], with a name from scripts/bench --help\n", stderr);
    return 2;
  }
  try {
    chosen->measure({argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[1], error.what());
    return 1;
  }
}
