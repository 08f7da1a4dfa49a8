#include "sim/cashier.h"

#include "match/room_data.h"
#include "services/player_lock.h"
#include "services/wallets/wallet.h"
#include "sim/games/stakes.h"

namespace parlor::sim::cashier {
namespace {

using stakes::Stack;

constexpr std::string_view currency = "coins";

struct BuyIn {
  std::optional<std::uint32_t> chips;
};
PARLOR_FIELDS(BuyIn, chips)

struct Count {
  std::int64_t stays = 0;
};
PARLOR_FIELDS(Count, stays)

void pay_from_house(Context& context, std::string_view player, std::int64_t coins, std::string_view reason) {
  context.add_to_wallet(currency, -coins, reason, Context::everyone).value();
  context.add_to_wallet(currency, coins, reason, player);
}

/// A refusal comes after the gift, which the server then has to undo.
Stack buy_in(Context& context, const SeatEntry<BuyIn>& entry) {
  constexpr std::int64_t gift = 100;
  constexpr std::int64_t usual_chips = 10;
  if (!context.sender().bot && context.balance(currency) < usual_chips)
    pay_from_house(context, context.sender().player, gift, "gift");

  const std::int64_t chips = entry.args.chips.value_or(usual_chips);
  if (!context.add_to_wallet(currency, -chips, "buy-in")) throw Refused("too_poor", "you lack the coins");
  const std::int64_t stay = context.select<Count>("SELECT COUNT(*) AS stays FROM stays").at(0).stays + 1;
  context.execute("INSERT INTO stays VALUES (?, ?, 0, '')", stay, context.sender().player);
  return {stay, chips};
}

void pay_out(Context& context, const SeatExit<Stack>& exit) {
  context.add_to_wallet(currency, exit.data.chips, "payout");
  context.execute("UPDATE stays SET exits = exits + 1, reason = ? WHERE stay = ? AND player = ?", exit.reason,
                  exit.data.stay, context.sender().player);
}

void award_prizes(Context& context, const MatchSummary& match) {
  for (Seat seat = 0; seat < std::ssize(match.players); ++seat) {
    if (match::is_person(match.players[seat]) && std::ranges::count(match.result.winners, seat) > 0)
      pay_from_house(context, match.players[seat].player, 5, "prize");
  }
  context.execute("INSERT INTO results VALUES (?)", match.match);
}

}  // namespace

void fund_house(store::Sql& disk) {
  services::wallets::Wallet house;
  house.add(currency, all_coins, "funds", 0);
  house.store_changes(disk, services::shared_owner);
}

void add_hooks(Routes& routes, const std::function<bool(const std::string&)>& fails) {
  routes.add_table("CREATE TABLE stays (stay BIGINT PRIMARY KEY, player TEXT, exits BIGINT, reason TEXT)");
  routes.add_table("CREATE TABLE results (id TEXT)");
  for (const std::string_view game : stakes::games) {
    routes.on_enter(std::string(game), buy_in);
    routes.on_exit(std::string(game), [fails](Context& context, const SeatExit<Stack>& exit) {
      pay_out(context, exit);
      if (fails(fmt::format("stay {}", exit.data.stay))) throw std::runtime_error("as planned");
    });
    routes.on_result(std::string(game), [fails](Context& context, const MatchSummary& match) {
      award_prizes(context, match);
      if (fails("match " + match.match)) throw std::runtime_error("as planned");
    });
  }
}

}  // namespace parlor::sim::cashier
