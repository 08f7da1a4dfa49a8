#include "services/handlers/handler_context.h"

#include "protocol/game_data.h"
#include "services/handlers/own_tables.h"

namespace parlor::services::handlers {
namespace {

constexpr int max_statements = 1000;
constexpr std::size_t max_pushes = 256;
constexpr std::size_t max_addressees = 10'000;

struct NamedData {
  std::string_view name;
  Data data;
};
PARLOR_FIELDS(NamedData, name, data)

}  // namespace

void HandlerContext::rethrow_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

void HandlerContext::use_database(const std::function<void()>& use) {
  rethrow_failure();
  try {
    if (++statements_ > max_statements) throw std::length_error("a handler runs at most 1,000 statements");
    use();
  } catch (const std::exception&) {
    failure_ = std::current_exception();
    throw;
  }
}

Data HandlerContext::load_data(std::string_view key, Owner owner) {
  Data record;
  use_database([&] { record = records_.load(owner.value_or(sender().player), key); });
  return record;
}

void HandlerContext::store_data(std::string_view key, const Data& value, Owner owner) {
  use_database([&] {
    found_storage_full_ = !records_.store(owner.value_or(sender().player), key, value);
    if (found_storage_full_) throw std::length_error("the player's records are full");
  });
}

Context::SqlResult HandlerContext::run_sql(std::string_view statement, const std::vector<Data>& values) {
  SqlResult result;
  use_database([&] { result = run_statement(sql_, statement, values); });
  if (result.changes > 0) has_changed_rows_ = true;
  return result;
}

void HandlerContext::push_data(std::optional<std::vector<std::string>> players, std::string_view name, Data data) {
  if (players && players->size() > max_addressees) throw std::length_error("a push names at most 10,000 players");
  Data pushed = encode(NamedData{name, std::move(data)});
  check_game_data(pushed.node());
  add_push({{Topic::message, std::move(pushed)}, std::move(players)});
}

void HandlerContext::send(std::string player, const DialectMessage& message) {
  add_frame(message, std::vector{std::move(player)}, {});
}

void HandlerContext::add_frame(const DialectMessage& message, std::optional<std::vector<std::string>> players,
                               std::string except) {
  if (!call_.framing) throw std::logic_error("only the handler of a dialect's message can send one");
  std::string frame;
  Writer(frame).bytes(call_.framing->join(message));
  add_push({{Topic::frame, Data(std::move(frame))},
            std::move(players),
            std::move(except),
            std::string(call_.framing->dialect)});
}

void HandlerContext::add_push(Push push) {
  if (call_.pushes.size() == max_pushes) throw std::length_error("a handler pushes and sends at most 256 times");
  call_.pushes.push_back(std::move(push));
}

}  // namespace parlor::services::handlers
