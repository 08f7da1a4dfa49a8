// The operations that show what is stored about a player.
#include "frontends/admin/views.h"

#include "services/players/players.h"

namespace parlor::admin {
namespace {

struct NamedPlayer {
  std::string player;
};
PARLOR_FIELDS(NamedPlayer, player)

struct WalletView {
  services::wallets::Balances balances;
};
PARLOR_FIELDS(WalletView, balances)

struct SavesView {
  std::vector<services::saves::SaveSlot> saves;
};
PARLOR_FIELDS(SavesView, saves)

/// It is like read_player(), but the argument `player` may also be "everyone".
void read_owner(const LoopParts& parts, Node args,
                const std::function<Outcome(store::Sql&, const std::string& owner)>& read, const Done& done) {
  const std::string owner = owner_named(player_in(args));
  const auto work = [owner, read](store::Sql& sql) { return read(sql, owner); };
  if (owner.empty()) return parts.db().run(store::Lane::read, work, ending(done));
  read_player(parts, owner, work, done);
}

}  // namespace

/// An empty id would be taken for `everyone`.
std::string player_in(Node args) {
  std::string player = decode<NamedPlayer>(args).player;
  if (player.empty()) throw BadValue("player: expected an id");
  return player;
}

void read_player(const LoopParts& parts, const std::string& player, std::function<Outcome(store::Sql&)> read,
                 const Done& done) {
  const auto work = [player, read = std::move(read)](store::Sql& sql) {
    return services::players::player_exists(sql, player) ? read(sql) : Outcome::refusal(unknown_player());
  };
  parts.context.tasks.run_after_tasks_of(player, store::Lane::read, work, ending(done));
}

void show_player(const LoopParts& parts, Node args, const Done& done) {
  const std::string player = player_in(args);
  find_session(parts, player, done, [=](const std::optional<PlayerRow>& session) {
    read_player(parts, player, [=](store::Sql& sql) { return Outcome::of(details_of(sql, player, session)); }, done);
  });
}

void list_matches(const LoopParts& parts, Node args, const Done& done) {
  const std::string player = player_in(args);
  const auto read = [player, query = decode<services::history::HistoryArgs>(args)](store::Sql& sql) {
    return Outcome::of(services::history::find_history(sql, player, query));
  };
  read_player(parts, player, read, done);
}

void list_saves(const LoopParts& parts, Node args, const Done& done) {
  const std::string player = player_in(args);
  read_player(parts, player, [player](store::Sql& sql) { return Outcome::of(SavesView{saves_of(sql, player)}); }, done);
}

void show_wallet(const LoopParts& parts, Node args, const Done& done) {
  const auto read = [](store::Sql& sql, const std::string& owner) {
    return Outcome::of(WalletView{services::wallets::Wallet(sql, owner).balances()});
  };
  read_owner(parts, args, read, done);
}

void list_ledger(const LoopParts& parts, Node args, const Done& done) {
  const auto read = [query = decode<services::wallets::LedgerArgs>(args)](store::Sql& sql, const std::string& owner) {
    return Outcome::of(services::wallets::find_ledger(sql, owner, query));
  };
  read_owner(parts, args, read, done);
}

void list_records(const LoopParts& parts, Node args, const Done& done) {
  const auto query = decode<RecordQuery>(args);
  if (query.after) record_name_in(*query.after);  // It throws here, where that gives the caller a clear error.
  const auto read = [query](store::Sql& sql, const std::string& owner) {
    return Outcome::of(records_of(sql, owner, query));
  };
  read_owner(parts, args, read, done);
}

/// It takes any id, since the entries of a deleted player are kept.
void list_audit(const LoopParts& parts, Node args, const Done& done) {
  const auto read = [query = decode<services::audit::Query>(args)](store::Sql& sql) {
    return Outcome::of(services::audit::find_entries(sql, query));
  };
  parts.db().run(store::Lane::read, read, ending(done));
}

}  // namespace parlor::admin
