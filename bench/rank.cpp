#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "bench/benchmarks.h"
#include "bench/support/program.h"
#include "bench/support/scratch_folder.h"
#include "bench/support/statistics.h"
#include "host/service_list.h"
#include "services/ratings/leaderboard.h"
#include "services/ratings/ratings.h"
#include "store/connect.h"
#include "store/schema.h"

namespace parlor::bench::rank {
namespace {

constexpr int rounds = 21;
constexpr int lookups_in_round = 200;
constexpr std::string_view game = "gomoku";

/// An SQLite database of rated players, read as the server reads it.
class Ladder {
 public:
  Ladder(const std::filesystem::path& file, int size) : ratings_(size) {
    std::normal_distribution<double> bell(services::ratings::first_rating, 300);
    std::ranges::generate(ratings_, [&] { return std::llround(bell(random_)); });
    write(*store::connect_sqlite(file, store::Access::write));
    reader_ = store::connect_sqlite(file, store::Access::read);
    ascending_ = ratings_;
    std::ranges::sort(ascending_);
  }

  /// Asks for the ranks around players drawn at random, and checks each answer.
  double microseconds_for_lookup() {
    double seconds = 0;
    for (int lookup = 0; lookup < lookups_in_round; ++lookup) {
      const std::size_t player = random_() % ratings_.size();
      const Clock::time_point start = Clock::now();
      const Outcome board = ranks_around(player);
      seconds += seconds_since(start);
      check(board, player);
    }
    return seconds / lookups_in_round * 1e6;
  }

 private:
  static std::string id_of(std::size_t player) { return fmt::format("{:012x}", player); }

  void write(store::Sql& sql) const {
    host::schema().migrate(sql);
    sql.run("PRAGMA cache_size = -262144");  // only to fill it sooner
    store::Transaction transaction(sql, store::Access::write);
    for (std::size_t player = 0; player < ratings_.size(); ++player) {
      sql.run(
          "INSERT INTO parlor_ratings (player, game, name, mu, sigma, rating, last_change) "
          "VALUES (?, ?, 'Guest 1234', 5000000000, 5000000000, ?, 10)",
          {id_of(player), game, ratings_[player]});
    }
    sql.run(
        "INSERT INTO parlor_rating_counts (game, rating, players) "
        "SELECT game, rating, COUNT(*) FROM parlor_ratings GROUP BY game, rating");
    transaction.commit();
  }

  Outcome ranks_around(std::size_t player) {
    const store::Transaction snapshot(*reader_, store::Access::read);
    return Outcome::of(services::ratings::leaderboard(*reader_, {.game = std::string(game), .player = id_of(player)}));
  }

  void check(const Outcome& board, std::size_t player) const {
    const std::int64_t rank = 1 + (ascending_.end() - std::ranges::upper_bound(ascending_, ratings_[player]));
    for (Cursor entries = board.data.node().find("entries").value().items(); entries;) {
      const Node entry = entries.next();
      if (entry.find("player")->text() == id_of(player) && entry.find("rank")->integer() == rank) return;
    }
    throw std::runtime_error(fmt::format("player {} is not shown at rank {}", id_of(player), rank));
  }

  std::mt19937_64 random_{1};
  std::vector<std::int64_t> ratings_;  // by player
  std::vector<std::int64_t> ascending_;
  std::unique_ptr<store::Sql> reader_;
};

}  // namespace

void measure(const Arguments&) {
  const ScratchFolder folder;
  Ladder small_ladder(folder.path() / "small.db", 100'000);
  Ladder large_ladder(folder.path() / "large.db", 1'000'000);
  std::vector<double> small;
  std::vector<double> large;
  for (int round = 0; round < rounds; ++round) {
    small.push_back(small_ladder.microseconds_for_lookup());
    large.push_back(large_ladder.microseconds_for_lookup());
  }
  fmt::print("{:.0f} µs among 1,000,000 players / {:.0f} µs among 100,000: {:.2f} (target: at most 3)\n", median(large),
             median(small), median(large) / median(small));
}

}  // namespace parlor::bench::rank
