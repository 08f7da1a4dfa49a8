// Clients call an author's handlers, which pay coins from a common bank to players. Each payment has a number of its
// own, and changes two records and a row. So it must be on the disk wholly and once, or not at all.
#include <set>

#include "protocol/outcome.h"
#include "sim/workload.h"
#include "store/sealed.h"

namespace parlor::sim {
namespace {

constexpr std::int64_t coins_in_all = 1'000'000;

struct Payment {
  static constexpr std::string_view name = "paid";
  std::int64_t number = 0;
  std::int64_t coins = 0;
  bool then_refuse = false;
};
PARLOR_FIELDS(Payment, number, coins, then_refuse)

struct Balance {
  std::int64_t bank = 0;
  std::int64_t paid = 0;
};
PARLOR_FIELDS(Balance, bank, paid)

struct Total {
  std::int64_t coins = 0;
};
PARLOR_FIELDS(Total, coins)

Balance balance(Context& context, const NoArgs& /*args*/) {
  return {context.load<std::int64_t>("bank", Context::everyone).value_or(coins_in_all),
          context.select<Total>("SELECT COALESCE(SUM(coins), 0) AS coins FROM payments").at(0).coins};
}

void pay(Context& context, const Payment& payment) {
  context.store("bank", balance(context, {}).bank - payment.coins, Context::everyone);
  context.store("purse", context.load<std::int64_t>("purse").value_or(0) + payment.coins);
  context.execute("INSERT INTO payments VALUES (?, ?)", payment.number, payment.coins);
  context.push({context.sender().player}, payment);
  if (payment.then_refuse) throw Refused("as_asked", "as asked");
}

class Handlers final : public Workload {
 public:
  explicit Handlers(const Scene& scene) : scene_(scene), percent_(scene.schedule.one_of({0, 4, 12})) {}

  void add_routes(Routes& routes) override {
    routes.add_table("CREATE TABLE payments (number BIGINT, coins BIGINT)");
    routes.add("bank.pay", pay);
    routes.add("bank.balance", balance);
  }

  void act(Client& client) override {
    if (!client.player() || !scene_.schedule.percent(percent_)) return;
    if (scene_.schedule.percent(70)) {
      call_pay(client);
    } else {
      call_balance(client);
    }
  }

  void heard(const Client& /*client*/, std::string_view topic, Node data) override {
    if (topic != "message") return;
    const std::int64_t number = field(field(data, "data"), "number").integer();
    require(times_stored(number) == 1, "payment {} was pushed, and is not on the disk once", number);
  }

  void audit() override {
    require(!scene_.disk.number("SELECT number FROM payments GROUP BY number HAVING COUNT(*) > 1"),
            "a payment was made twice");
    for (const std::int64_t number : refused_)
      require(times_stored(number) == 0, "payment {} was refused, and is on the disk", number);

    const std::int64_t paid = scene_.disk.number("SELECT COALESCE(SUM(coins), 0) FROM payments").value();
    const std::int64_t bank = sum_of_records("bank");
    require(sum_of_records("purse") == paid, "the purses do not hold the {} coins that were paid", paid);
    require(paid == 0 || bank + paid == coins_in_all, "the bank holds {} coins after paying {}", bank, paid);
  }

 private:
  void call_pay(Client& client) {
    const Payment payment{++payments_, scene_.schedule.between(1, 9), scene_.schedule.percent(15)};
    const auto then = [this, number = payment.number](const Answer& answer) {
      if (answer.status == Answer::Status::refused) refused_.insert(number);
      if (!answer.done()) return;
      require(times_stored(number) == 1, "payment {} was acknowledged, and is not on the disk once", number);
      scene_.schedule.count("handlers that wrote");
    };
    client.call({.route = "bank.pay", .args = to_json(encode(payment).node()), .then = then});
  }

  void call_balance(Client& client) {
    const std::int64_t paid_before = scene_.disk.number("SELECT COALESCE(SUM(coins), 0) FROM payments").value();
    const auto then = [this, paid_before](const Answer& answer) {
      if (!answer.done()) return;
      const auto seen = decode<Balance>(answer.result.node());
      require(seen.bank + seen.paid == coins_in_all, "a handler has seen half of a payment");
      require(seen.paid >= paid_before, "a handler has missed a payment that was stored before its call");
      scene_.schedule.count("handlers that only read");
    };
    client.call({.route = "bank.balance", .then = then});
  }

  std::int64_t times_stored(std::int64_t number) const {
    return scene_.disk.number("SELECT COUNT(*) FROM payments WHERE number = ?", {number}).value();
  }

  std::int64_t sum_of_records(std::string_view name) const {
    std::int64_t sum = 0;
    for (const std::string& sealed : scene_.disk.texts("SELECT data FROM parlor_records WHERE name = ?", {name}))
      sum += store::unseal(sealed).integer();
    return sum;
  }

  Scene scene_;
  int percent_;
  std::int64_t payments_ = 0;
  std::set<std::int64_t> refused_;
};

}  // namespace

std::unique_ptr<Workload> handler_workload(const Scene& scene) { return std::make_unique<Handlers>(scene); }

}  // namespace parlor::sim
