#include "services/handlers/admin_calls.h"

#include "services/players/accounts.h"
#include "services/players/players.h"
#include "store/sealed.h"

namespace parlor::services::handlers {
namespace {

const store::Table call_keys_table{"parlor_call_keys", {"call_key"}, {"created_at", "outcome"}};

struct Answered {
  Outcome outcome;
  bool has_run = false;
};

std::optional<Outcome> find_earlier_outcome(store::Sql& sql, const std::string& key) {
  sql.lock_for_long("call key " + key);
  std::vector<std::string> found;
  sql.read_unlocked([&](store::Sql& reader) {
    found = reader.texts("SELECT outcome FROM parlor_call_keys WHERE call_key = ?", {key});
  });
  return found.empty() ? std::nullopt : std::optional(decode<Outcome>(store::unseal(found.front())));
}

/// The name of a guest without a token is not stored, so it is empty.
std::optional<Sender> find_sender(store::Sql& sql, const std::string& player) {
  std::optional<Sender> sender;
  sql.lock_for_long(records_lock_of(player));  // The player must not be deleted meanwhile.
  sql.read_unlocked([&](store::Sql& reader) {
    if (!players::player_exists(reader, player)) return;
    const std::optional<players::Account> account = players::find_by_player(reader, player);
    sender = {player, account ? account->name : "", !account || account->is_guest()};
  });
  return sender;
}

/// A mistake in the call or in its handler does not use the key up, so the same call can succeed once that is mended.
bool is_final(const HandlerCall& call, const Outcome& outcome) {
  if (!outcome.refused) return true;
  const std::string code = decode<Refusal>(outcome.data.node()).code;
  return !call.failure && code != "bad_argument" && code != "no_player";
}

Answered answer(store::Sql& sql, HandlerCall& call, const AdminCall& wanted) {
  if (wanted.key) {
    if (std::optional<Outcome> earlier = find_earlier_outcome(sql, *wanted.key)) return {std::move(*earlier)};
  }
  if (wanted.player) {
    const std::optional<Sender> sender = find_sender(sql, *wanted.player);
    if (!sender) return {Outcome::refusal({"no_such_player", "no player has that id, which is not its name"})};
    call.sender = *sender;
  }

  Outcome outcome = call.run_for_writing(sql);
  if (!outcome.refused && wanted.on_success) wanted.on_success(sql);
  if (wanted.key && is_final(call, outcome))
    sql.upsert(call_keys_table, {*wanted.key, call.now, store::Blob{store::seal(encode(outcome))}});
  // Whoever may make this call may also know why it has failed.
  if (call.failure) outcome = Outcome::refusal({"route_error", "nothing was changed: " + call.cause_of(outcome)});
  return {std::move(outcome), true};
}

}  // namespace

void run_admin_call(const Handlers& handlers, LoopContext& context, AdminCall wanted,
                    std::function<void(const Outcome&)> done) {
  constexpr std::size_t max_key_bytes = 255;
  if (wanted.key && (wanted.key->empty() || wanted.key->size() > max_key_bytes))
    throw BadValue("key: expected 1 to 255 bytes");

  const std::optional<std::string> player = wanted.player;
  const std::shared_ptr<HandlerCall> call = handlers.prepare(context, wanted.name, {}, std::move(wanted.handler));
  const auto work = [call, wanted = std::move(wanted)](store::Sql& sql) { return answer(sql, *call, wanted); };
  const auto finish = [&context, call, done = std::move(done)](const std::optional<Answered>& answered) {
    if (!answered) return done(Outcome::refusal(store::unavailable()));
    if (answered->has_run && !answered->outcome.refused) Handlers::send_output(context, *call);
    done(answered->outcome);
  };
  if (!player || player->empty()) return context.db.run(store::Lane::handler_write, work, finish);
  context.tasks.run_after_tasks_of(*player, store::Lane::handler_write, work, finish);
}

bool delete_old_call_keys(Millis retention_ms, store::Sql& sql, Millis now) {
  const std::vector<std::string> keys =
      sql.texts("SELECT call_key FROM parlor_call_keys WHERE created_at < ? LIMIT 100", {now - retention_ms});
  for (const std::string& key : keys) sql.run("DELETE FROM parlor_call_keys WHERE call_key = ?", {key});
  return !keys.empty();
}

}  // namespace parlor::services::handlers
