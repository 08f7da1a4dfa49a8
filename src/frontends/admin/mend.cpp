// An operator's changes to a balance or a record. They run as handlers, so they take the same locks as an author's, and
// the player is told in the same way.
#include <fmt/core.h>

#include "base/text.h"
#include "frontends/admin/views.h"
#include "services/handlers/admin_calls.h"

namespace parlor::admin {
namespace {

using services::wallets::max_balance;

struct MendOrder {
  std::string reason;
  std::optional<std::string> key;
};
PARLOR_FIELDS(MendOrder, reason, key)

struct Adjustment {
  std::string currency;
  std::int64_t amount = 0;
};
PARLOR_FIELDS(Adjustment, currency, amount)

struct Adjusted : Adjustment {
  std::int64_t balance = 0;
};
BOOST_DESCRIBE_STRUCT(Adjusted, (Adjustment), (balance))

struct NewRecord {
  Data name;
  Data data;
  std::optional<std::string> version;
};
PARLOR_FIELDS(NewRecord, name, data, version)

struct RecordChange {
  Data name;
  Data before;
  Data after;
};
PARLOR_FIELDS(RecordChange, name, before, after)

struct RecordVersion {
  std::string version;
};
PARLOR_FIELDS(RecordVersion, version)

/// It makes the change, gives the entry its details, and returns the operation's result.
using Mend = std::function<Data(Context&, const std::string& owner, AuditEntry&)>;

/// A key counts for one operation and one player, so that a ticket's number can serve for all that it needs.
std::optional<std::string> own_key(const std::optional<std::string>& key, const AuditEntry& entry) {
  constexpr std::size_t max_key_bytes = 255;
  if (!key) return std::nullopt;
  if (key->empty() || key->size() > max_key_bytes) throw BadValue("key: expected 1 to 255 bytes");
  return entry.operation + ' ' + digest(entry.player + ' ' + *key);
}

void run_mend(const LoopParts& parts, Node args, AuditEntry started, const Mend& mend, const Done& done) {
  const auto order = decode<MendOrder>(args);
  const auto entry = std::make_shared<AuditEntry>(std::move(started));
  entry->player = player_in(args);
  entry->reason = required_reason(order.reason);
  const std::string owner = owner_named(entry->player);

  services::handlers::AdminCall call{
      .name = "admin " + entry->operation,
      .handler =
          [=](Context& context) {
            return mend(context, owner.empty() ? std::string(Context::everyone) : owner, *entry);
          },
      .player = owner.empty() ? std::nullopt : std::optional(owner),
      .key = own_key(order.key, *entry),
      .on_success = [entry](store::Sql& sql) { services::audit::add_entry(sql, *entry); },
  };
  services::handlers::run_admin_call(parts.handlers, parts.context, std::move(call), later(done, done));
}

}  // namespace

void adjust_balance(const LoopParts& parts, Node args, AuditEntry entry, const Done& done) {
  constexpr std::size_t max_currency_characters = 32;
  const auto wanted = decode<Adjustment>(args);
  if (!is_label(wanted.currency, max_currency_characters))
    throw BadValue("currency: expected 1 to 32 printable characters");
  if (wanted.amount == 0 || wanted.amount < -max_balance || wanted.amount > max_balance)
    throw BadValue("amount: expected a whole number other than 0, of at most 9,007,199,254,740,991 either way");

  const auto mend = [wanted](Context& context, const std::string& owner, AuditEntry& noted) {
    const std::int64_t before = context.balance(wanted.currency, owner);
    if (wanted.amount > max_balance - before)
      throw Refused("bad_argument", "amount: a balance is at most 9,007,199,254,740,991");
    const std::optional<std::int64_t> after =
        context.add_to_wallet(wanted.currency, wanted.amount, noted.reason, owner);
    if (!after) throw Refused("below_zero", fmt::format("the balance is only {}, and cannot go below zero", before));
    noted.details = encode(Adjusted{wanted, *after});
    return noted.details;
  };
  run_mend(parts, args, std::move(entry), mend, done);
}

void set_record(const LoopParts& parts, Node args, AuditEntry entry, const Done& done) {
  constexpr std::size_t max_name_bytes = 128;
  constexpr std::size_t max_record_bytes = 64 << 10;
  const auto wanted = decode<NewRecord>(args);
  const std::string name = record_name_in(wanted.name);
  if (name.size() > max_name_bytes) throw BadValue("name: expected at most 128 bytes");
  if (wanted.data.size() > max_record_bytes) throw BadValue("data: a record is at most 64 KiB");

  const auto mend = [wanted, name](Context& context, const std::string& owner, AuditEntry& noted) {
    const Data before = context.load_data(name, owner);
    if (wanted.version && *wanted.version != version_of(before))
      throw Refused("version_conflict", "the record is not as you last saw it; read it again");
    context.store_data(name, wanted.data, owner);
    noted.details = encode(RecordChange{wanted.name, before, wanted.data});
    return encode(RecordVersion{version_of(wanted.data)});
  };
  run_mend(parts, args, std::move(entry), mend, done);
}

}  // namespace parlor::admin
