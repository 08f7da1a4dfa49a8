#include "server/tables/table_server.h"

namespace parlor::test::wallets_test {
namespace {

class Wallets : public TableServer {
 protected:
  Wallets() {
    folder.write("shop/routes.lua", R"(
local routes = { calls = {} }
local amounts = { half = 0.5, text = "5", huge = 1 << 53, lowest = math.mininteger }
routes.calls.add = { args = { amount = "long = 0", odd = "string?", to = "string?" }, run = function(context, args)
  context.wallet.add("gems", 1, "tip")
  local balance = context.wallet.add("coins", amounts[args.odd] or args.amount, "as asked", args.to)
  if not balance then return nil, "too_poor" end
  return { balance = balance }
end }
routes.calls.give = { args = { to = "string" }, run = function(context, args)
  if context.wallet.add("coins", -1, "gift") then context.wallet.add("coins", 1, "gift", args.to) end
end }
return routes)");
  }

  static Json balances(Client& client) { return client.call("wallet.get").at("balances"); }
};
PARLOR_ON_EACH_ENGINE(Wallets);

TEST_P(Wallets, EachChangeIsPushedAndKeptInTheLedger) {
  Client& ann = guest();
  EXPECT_EQ(balances(ann), json("{}"));
  EXPECT_EQ(ann.call("shop.add", R"({"amount":30})").at("balance"), 30);
  EXPECT_EQ(ann.call("shop.add", R"({"amount":-30})").at("balance"), 0);
  EXPECT_EQ(balances(ann), json(R"({"coins":0,"gems":2})"));

  const Json newest = ann.call("wallet.ledger", R"({"limit":3})");
  EXPECT_EQ(newest.at("entries").at(0).at("amount"), -30);
  EXPECT_EQ(newest.at("entries").at(0).at("reason"), "as asked");
  const Json oldest = ann.call("wallet.ledger", fmt::format(R"({{"after":{}}})", newest.at("next").as_int64()));
  EXPECT_EQ(oldest.at("next"), nullptr);
  EXPECT_EQ(oldest.at("entries"), Json(boost::json::array{ann.push("wallet")}));
}

TEST_P(Wallets, ABadAmountOrOwnerChangesNothing) {
  Client& ann = guest();
  ann.call("shop.add", R"({"amount":9007199254740991})");
  const Json before = balances(ann);
  EXPECT_EQ(guest().refusal("shop.add", R"({"amount":-1})"), "too_poor");
  for (const char* bad :
       {R"({"amount":1})", R"({"odd":"half"})", R"({"odd":"text"})", R"({"odd":"huge"})", R"({"odd":"lowest"})",
        R"({"amount":1,"to":"nobody"})", R"({"amount":1,"to":"bot:0"})", R"({"amount":1,"to":""})"}) {
    EXPECT_EQ(ann.refusal("shop.add", bad), "route_error") << bad;
  }
  EXPECT_EQ(balances(ann), before);
  EXPECT_EQ(database.connect()->number("SELECT COUNT(*) FROM parlor_ledger"), 2);
}

TEST_P(Wallets, GiftsThatCrossKeepTheSum) {
  const std::vector<Client*> players{&guest(), &guest(), &guest()};
  std::vector<std::string> ids;
  for (Client* player : players) {
    player->call("shop.add", R"({"amount":2})");
    ids.push_back(id_of(*player));
  }
  for (std::size_t gift = 0; gift < 60; ++gift)
    players[gift % 3]->send_call("shop.give", fmt::format(R"({{"to":"{}"}})", ids[gift % 2]));
  for (Client* player : players) EXPECT_TRUE(player->reply_to(player->last_call).at(3).is_null());

  const auto sql = database.connect();
  EXPECT_EQ(sql->number("SELECT SUM(balance) FROM parlor_wallets WHERE currency = 'coins'"), 6);
  EXPECT_EQ(sql->number("SELECT SUM(amount) FROM parlor_ledger WHERE currency = 'coins'"), 6);
}

TEST_P(Wallets, AGuestExpiresOnlyIfItsWalletIsEmpty) {
  settings.rooms.seat_hold_ms = 0;
  Client& rich = guest();
  Client& poor = guest();
  const std::string token = text_of(rich.call("auth.remember").at("token"));
  rich.call("shop.add", R"({"amount":30})");
  poor.call("shop.add", R"({"amount":30})");
  const std::string poor_id = id_of(poor);
  rich.socket().close();
  poor.socket().close();
  const auto sql = database.connect();
  eventually([&] { return sql->number("SELECT COUNT(*) FROM parlor_sessions") == 0; });
  stop();
  sql->run("UPDATE parlor_wallets SET balance = 0 WHERE player = ?", {poor_id});
  sql->run("UPDATE parlor_guests SET active_at = 0");

  Client& again = connect();
  again.hello();
  eventually([&] { return sql->number("SELECT COUNT(*) FROM parlor_guests WHERE active_at = 0") == 0; });
  EXPECT_EQ(sql->number("SELECT COUNT(*) FROM parlor_guests WHERE player = ?", {poor_id}), 0);
  again.call("auth.token", fmt::format(R"({{"token":"{}"}})", token));
  EXPECT_EQ(balances(again), json(R"({"coins":30,"gems":1})"));
}

TEST_P(Wallets, AnAuthorsOwnModuleOfThatNameStays) {
  folder.write("wallet/routes.lua", "return { calls = { get = { run = function() return { own = true } end } } }");
  EXPECT_EQ(guest().call("wallet.get"), json(R"({"own":true})"));
}

}  // namespace
}  // namespace parlor::test::wallets_test
