#include "services/handlers/handler_context.h"

#include <boost/algorithm/string/case_conv.hpp>

#include "base/text.h"
#include "match/room_data.h"
#include "protocol/game_data.h"
#include "protocol/refusals.h"
#include "services/handlers/outgoing.h"
#include "services/handlers/own_tables.h"

namespace parlor::services::handlers {
namespace {

constexpr int max_statements = 1000;
constexpr std::size_t max_requests = 64;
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

bool HandlerContext::has_changes() const {
  return has_changed_rows_ || records_.has_changes() || wallets_.has_changes() || !call_.requests.empty();
}

void HandlerContext::write() {
  records_.write();
  wallets_.write(call_.pushes);
  for (const store::Task& request : call_.requests) store::add_task(sql_, request);
  owners_.note_activity(call_.now);
}

void HandlerContext::refuse(Refusal refusal) {
  refusal_ = std::move(refusal);
  throw Refused(refusal_->code, refusal_->message);
}

/// Returns the owner as it is stored.
std::string_view HandlerContext::stored_owner(Owner owner) {
  if (owner == everyone) return shared_owner;
  if (!owner && sender().player.empty()) {
    constexpr const char* message = "this handler runs for no player, so it has to name an owner";
    // Only an admin call has a caller who could name a player. Elsewhere the fault is the script's.
    if (call_.is_deferred) throw NoSuchOwner(message);
    refuse({"no_player", message});
  }
  if (owner == shared_owner) throw NoSuchOwner("no player has an empty id");
  return owner.value_or(sender().player);
}

/// An id that a client has typed is never taken for a bot's, which would open the wallet of `everyone` to it.
bool HandlerContext::is_bot(std::string_view owner) const {
  return match::is_bot(owner) && (call_.names_bots || owner == sender().player);
}

std::string_view HandlerContext::wallet_owner(Owner owner) {
  const std::string_view stored = stored_owner(owner);
  return is_bot(stored) ? shared_owner : stored;
}

Data HandlerContext::load_data(std::string_view key, Owner owner) {
  Data record;
  use_database([&] { record = records_.load(stored_owner(owner), key); });
  return record;
}

void HandlerContext::store_data(std::string_view key, const Data& value, Owner owner) {
  use_database([&] {
    const std::string_view named = stored_owner(owner);
    if (!is_bot(named) && !records_.store(named, key, value))
      refuse({"storage_full", "a player has at most 1,024 records, of 1 MiB together"});
  });
}

std::optional<std::int64_t> HandlerContext::add_to_wallet(std::string_view currency, std::int64_t amount,
                                                          std::string_view reason, Owner owner) {
  std::optional<std::int64_t> after;
  use_database([&] {
    after = wallets_.add(wallet_owner(owner), currency, amount, reason.empty() ? call_.name : reason, call_.now);
  });
  return after;
}

std::int64_t HandlerContext::balance(std::string_view currency, Owner owner) {
  std::int64_t found = 0;
  use_database([&] { found = wallets_.balance(wallet_owner(owner), currency); });
  return found;
}

void HandlerContext::request(HttpRequest request) {
  use_database([&] {
    if (!may_write_) throw store::ReadOnly("a request cannot be stored in a snapshot");
    if (call_.requests.size() == max_requests) throw std::length_error("a handler makes at most 64 requests");
    const store::Task& task = call_.requests.emplace_back(request_task(call_, std::move(request), random_));
    sql_.written.add_row(task.sealed_subject.size());
  });
}

std::string HandlerContext::secret(std::string_view name) {
  const auto& secrets = call_.environment->backend.secrets;
  const auto found = secrets.find(boost::to_lower_copy(std::string(name)));
  if (found == secrets.end()) throw BadValue("the setting " + quote("secrets." + std::string(name)) + " is not set");
  return found->second;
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
  add_push({{Topic::dialect_frame, Data(std::move(frame))},
            std::move(players),
            std::move(except),
            std::string(call_.framing->dialect)});
}

void HandlerContext::add_push(Push push) {
  if (call_.pushes.size() == max_pushes) throw std::length_error("a handler pushes and sends at most 256 times");
  call_.pushes.push_back(std::move(push));
}

}  // namespace parlor::services::handlers
