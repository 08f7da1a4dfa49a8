#include "author/errand.h"

#include "author/storage.h"
#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "protocol/refusals.h"
#include "replication/view.h"
#include "store/faults.h"
#include "store/player_tables.h"

namespace parlor::author {
namespace {

constexpr int max_statements = 1000;
constexpr std::size_t max_mail = 256;
constexpr std::size_t max_addressees = 10'000;

struct Pushed {
  std::string_view name;
  Data data;
};
PARLOR_FIELDS(Pushed, name, data)

class ErrandContext final : public Context {
 public:
  ErrandContext(HandlerCall& errand, store::Sql& sql) : errand_(errand), sql_(sql) {}

  /// A failed statement may have ended the transaction, so catching its error must not save the handler.
  void expect_no_failed_statement() const {
    if (failure_) throw std::runtime_error(*failure_);
  }

  bool found_storage_full() const { return found_storage_full_; }

  const Sender& sender() const override { return errand_.sender; }
  Millis now() const override { return errand_.now; }
  Random& random() override { return random_; }

  Data load_data(std::string_view key, Owner owner) override {
    Data record;
    use_database([&] { record = load_record(sql_, owner.value_or(sender().player), key); });
    return record;
  }

  void store_data(std::string_view key, const Data& value, Owner owner) override {
    use_database([&] {
      // The sender exists, even if the database was out of reach when it became a guest.
      if (sender().guest && owner.value_or(sender().player) == sender().player)
        store::note_activity(sql_, sender().player, now());
      found_storage_full_ = !store_record(sql_, owner.value_or(sender().player), key, value, now());
      if (found_storage_full_) throw std::length_error("the player's records are full");
    });
  }

  SqlResult run_sql(std::string_view statement, const std::vector<Data>& values) override {
    SqlResult result;
    use_database([&] { result = run_statement(sql_, statement, values); });
    return result;
  }

  void push_data(std::optional<std::vector<std::string>> players, std::string_view name, Data data) override {
    if (players && players->size() > max_addressees) throw std::length_error("a push names at most 10,000 players");
    Data pushed = encode(Pushed{name, std::move(data)});
    check_game_data(pushed.node());
    post({{Topic::message, std::move(pushed)}, std::move(players)});
  }

  void send(std::string player, const DialectMessage& message) override {
    post_frame(message, std::vector{std::move(player)}, {});
  }
  void send_all(const DialectMessage& message) override { post_frame(message, {}, {}); }
  void send_others(const DialectMessage& message) override { post_frame(message, {}, sender().player); }

 private:
  void use_database(const auto& use) {
    if (++statements_ > max_statements) failure_ = "a handler runs at most 1,000 statements";
    if (!failure_) failure_ = failure_of(use);
    expect_no_failed_statement();
  }

  void post_frame(const DialectMessage& message, std::optional<std::vector<std::string>> players, std::string except) {
    if (!errand_.framing) throw std::logic_error("only the handler of a dialect's message can send one");
    std::string frame;
    Writer(frame).bytes(errand_.framing->join(message));
    post({{Topic::frame, Data(std::move(frame))},
          std::move(players),
          std::move(except),
          std::string(errand_.framing->dialect)});
  }

  void post(Mail mail) {
    if (errand_.mail.size() == max_mail) throw std::length_error("a handler pushes and sends at most 256 times");
    errand_.mail.push_back(std::move(mail));
  }

  HandlerCall& errand_;
  store::Sql& sql_;
  Random random_ = errand_.random;  // a second run draws the same
  int statements_ = 0;
  bool found_storage_full_ = false;
  std::optional<std::string> failure_;
};

Outcome route_error() { return Outcome::refusal({"route_error", "the server's handler failed; nothing was changed"}); }

}  // namespace

Outcome HandlerCall::run(store::Sql& sql) {
  mail.clear();
  if (!handler) return route_error();
  sql.savepoint(store::Savepoint::set);
  ErrandContext context(*this, sql);
  Outcome outcome;
  const auto failure = failure_of([&] {
    try {
      outcome.data = handler(context);
    } catch (const Refused& refused) {
      outcome = Outcome::refusal({refused.code, refused.what()});
    }
    context.expect_no_failed_statement();
    check_game_data(outcome.data.node());
  });
  if (context.found_storage_full()) {
    outcome = Outcome::refusal({"storage_full", "a player has at most 1,024 records, of 1 MiB together"});
  } else if (failure) {
    log::error({.player = sender.player}, "{} failed: {}", quote(name), quote_failure(*failure));
    handler = nullptr;
    outcome = route_error();
  } else if (!outcome.refused && !take_space(sql.written) && !framing) {  // a dialect could not say why
    outcome = Outcome::refusal(too_much_stored());
  }
  if (outcome.refused) {
    mail.clear();
    sql.written = {};
  }
  try {
    if (outcome.refused) sql.savepoint(store::Savepoint::undo);
  } catch (const store::SqlError& error) {
    if (handler) throw;
    throw store::StartOver(error.what());  // a change that was stopped has taken the whole transaction with it
  }
  sql.savepoint(store::Savepoint::release);
  return outcome;
}

}  // namespace parlor::author
