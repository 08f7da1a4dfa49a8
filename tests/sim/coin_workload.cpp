// The books of the games with a buy-in. After every transaction, wallets and seats together must hold all the coins,
// and each hook must either be owed or have taken effect once. Clients read their wallets meanwhile.
#include <set>

#include "services/wallets/wallet.h"
#include "sim/cashier.h"
#include "sim/games/stakes.h"
#include "sim/workload.h"
#include "store/sealed.h"

namespace parlor::sim {
namespace {

/// A buy-in that has been paid back, because its player got no seat, is then owed again.
constexpr std::string_view repeat_each_refund = R"(
    CREATE TRIGGER planted AFTER DELETE ON parlor_tasks WHEN OLD.reason = 'not_seated' AND OLD.id > 0 BEGIN
      INSERT INTO parlor_tasks (id, kind, name, player, room, reason, created_at, subject, data, due_at, attempts, error)
      VALUES (-OLD.id, OLD.kind, OLD.name, OLD.player, OLD.room, OLD.reason, 0, OLD.subject, OLD.data, 0, 0, '');
    END)";

class Coins final : public Workload {
 public:
  explicit Coins(const Scene& scene)
      : disk_(scene.disk),
        dice_(scene.schedule),
        is_played_(std::ranges::any_of(scene.match_games, [](const Playbook* game) {
          return stakes::is_one_of_games(game->rules->info().name);
        })) {
    cashier::fund_house(disk_);
    if (scene.plant_double_payout) disk_.run(repeat_each_refund);
  }

  /// A hook fails at most twice, since the wait for its next run doubles.
  void add_routes(Routes& routes) override {
    cashier::add_hooks(routes, [this](const std::string& subject) {
      if (!dice_.percent(failure_percent_) || ++failures_[subject] > 2) return false;
      dice_.count("hooks that failed");
      return true;
    });
  }

  void act(Client& client) override {
    if (!is_played_ || !client.player() || !client.idle() || !dice_.percent(3)) return;
    const std::string player = *client.player();
    const std::int64_t known = number("SELECT MAX(entry) FROM parlor_ledger WHERE player = ?", {player});
    const auto then = [this, player, known](const Answer& answer) {
      if (!answer.done() || known == 0) return;
      const std::int64_t balance = field(field(answer.result.node(), "balances"), "coins").integer();
      require(number("SELECT COUNT(*) FROM parlor_ledger WHERE player = ? AND entry >= ? AND balance = ?",
                     {player, known, balance}) > 0,
              "{} is told of a balance of {}, which is old or was never stored", player, balance);
    };
    client.call({"wallet.get", "{}", false, then});
  }

  void heard(const Client& client, std::string_view topic, Node data) override {
    if (topic != "wallet") return;
    const auto told = decode<services::wallets::LedgerEntry>(data);
    require(
        number("SELECT COUNT(*) FROM parlor_ledger WHERE entry = ? AND amount = ? AND balance = ? AND created_at = ?",
               {told.entry, told.amount, told.balance, told.time}) > 0,
        "client {} is told of a change that is in no ledger: {}", client.number(), data);
  }

  void committed(const match::RoomState& state, const match::Input* /*cause*/) override {
    if (!stakes::is_one_of_games(state.info().name)) return;
    const match::RoomData& data = state.data();
    if (data.result) finished_matches_.insert(*data.match_id);
    std::erase_if(seats_, [&](const auto& entry) { return entry.second.room == data.room; });
    const std::vector<bool> taken = data.taken_seats();
    for (Seat seat = 0; seat < data.seats; ++seat) {
      const match::SeatState& chair = data.chairs.at(seat);
      require(taken[seat] == (chair.stay != 0), "seat {} of room {} has a player or a stay, but not both", seat,
              data.room);
      if (!taken[seat]) continue;
      ever_seated_.insert(decode<stakes::Stack>(chair.data.node()).stay);
      if (data.closed) continue;
      require(seats_.emplace(chair.stay, Place{data.room, chair.data}).second, "stay {} has two seats", chair.stay);
    }
  }

  void transaction_ended() override {
    if (!is_played_) return;
    const Stays stays = read_stays();
    const std::int64_t in_wallets = number("SELECT SUM(balance) FROM parlor_wallets");
    require(in_wallets + stays.chips == cashier::all_coins, "wallets and seats hold {} coins, and not {}",
            in_wallets + stays.chips, cashier::all_coins);
    require(stays.seated == seats_, "the stored stays are not those of the rooms' seats");
    check_ledgers();
    check_hooks(stays.owed);
  }

  void audit() override {
    if (!is_played_) return;
    require(number("SELECT SUM(balance) FROM parlor_wallets") == cashier::all_coins, "some coins never came back");
    disk_.each("SELECT stay, reason FROM stays", {}, [this](const store::Row& row) {
      static const std::map<std::string_view, std::string_view> events{
          {"left", "stays ended by leaving"},           {"kicked", "stays ended by a kick"},
          {"seat_expired", "stays ended by a hold"},    {"idle", "stays ended by idling"},
          {"room_closed", "stays ended with the room"}, {"game_error", "stays ended by a broken game"},
          {"not_seated", "stays that got no seat"}};
      const std::string_view reason = row.bytes(1);
      require(events.contains(reason) && ever_seated_.contains(row.integer(0)) == (reason != "not_seated"),
              "stay {} has ended with the wrong reason '{}'", row.integer(0), reason);
      dice_.count(events.at(reason));
    });
    disk_.each("SELECT id FROM results", {}, [this](const store::Row& row) {
      require(finished_matches_.contains(row.text(0)), "on_result has run for {}, which never ended", row.bytes(0));
      dice_.count("results handled");
    });
  }

 private:
  struct Place {
    std::string room;
    Data data;
    bool operator==(const Place&) const = default;
  };
  using Places = std::map<std::int64_t, Place>;  // The key is the id of the stay's task.

  struct Stays {
    std::int64_t chips = 0;
    std::vector<std::int64_t> owed;  // These are the cashier's numbers, in order.
    Places seated;
  };

  std::int64_t number(std::string_view query, store::Params params = {}) const {
    return disk_.number(query, params).value_or(0);
  }

  Stays read_stays() const {
    Stays stays;
    disk_.each("SELECT id, room, data, node IS NULL AND due_at IS NULL FROM parlor_tasks WHERE kind = 'exit'", {},
               [&](const store::Row& row) {
                 const Node data = store::unseal(row.bytes(2));
                 const auto stack = decode<stakes::Stack>(data);
                 stays.chips += stack.chips;
                 stays.owed.push_back(stack.stay);
                 if (row.integer(3) != 0) stays.seated.emplace(row.integer(0), Place{row.text(1), Data(data)});
               });
    std::ranges::sort(stays.owed);
    return stays;
  }

  void check_ledgers() const {
    const std::vector<std::string> wrong = disk_.texts(
        "SELECT player FROM parlor_wallets w WHERE balance < 0 OR (balance, last_entry, last_entry) IS NOT "
        "(SELECT SUM(amount), COUNT(*), MAX(entry) FROM parlor_ledger WHERE player = w.player)");
    for (const std::string& owner : wrong) require(false, "the ledger of '{}' does not lead to its balance", owner);
  }

  void check_hooks(const std::vector<std::int64_t>& owed_exits) const {
    require(number("SELECT MAX(exits) FROM stays") <= 1, "on_exit has taken effect twice for one stay");
    require(disk_.numbers("SELECT stay FROM stays WHERE exits = 0 ORDER BY stay") == owed_exits,
            "the stays that wait for on_exit are not those that are stored");

    const std::int64_t handled = number("SELECT COUNT(*) FROM results");
    const std::int64_t owed = number("SELECT COUNT(*) FROM parlor_tasks WHERE kind = 'result'");
    require(number("SELECT COUNT(DISTINCT id) FROM results") == handled, "on_result has taken effect twice");
    require(handled + owed == std::ssize(finished_matches_), "{} matches have ended, but on_result is for {}",
            finished_matches_.size(), handled + owed);
  }

  store::Sql& disk_;
  Schedule& dice_;
  bool is_played_;
  int failure_percent_ = dice_.one_of({0, 20});
  std::map<std::string, int> failures_;
  Places seats_;  // These are the seats of the replica's open rooms.
  std::set<std::int64_t> ever_seated_;
  std::set<std::string> finished_matches_;
};

}  // namespace

std::unique_ptr<Workload> coin_workload(const Scene& scene) { return std::make_unique<Coins>(scene); }

}  // namespace parlor::sim
