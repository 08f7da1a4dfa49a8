// All that is stored about a player. A ledger has no limit, so the export comes in pages, whose lists the caller joins.
#include "base/inspect.h"
#include "base/text.h"
#include "frontends/admin/views.h"

namespace parlor::admin {
namespace {

constexpr int rows_in_a_read = 100;

/// An audit entry without the operator's address, which is not the player's data.
struct ExportedEntry {
  Millis time = 0;
  std::string operation;
  std::string reason;
  Data details;
};
PARLOR_FIELDS(ExportedEntry, time, operation, reason, details)

/// Where an export goes on in each list. A list that has ended has no place.
struct ExportPlaces {
  static constexpr bool omits_nulls = true;
  std::optional<RecordQuery> records;
  std::optional<services::wallets::LedgerArgs> ledger;
  std::optional<services::history::HistoryArgs> matches;
  std::optional<services::audit::Query> audit;

  bool has_any() const { return records || ledger || matches || audit; }
};
PARLOR_FIELDS(ExportPlaces, records, ledger, matches, audit)

struct ExportLists {
  std::vector<RecordRow> records;
  std::vector<services::wallets::LedgerEntry> ledger;
  std::vector<MatchSummary> matches;
  std::vector<ExportedEntry> audit;
  std::optional<std::string> next;
};
PARLOR_FIELDS(ExportLists, records, ledger, matches, audit, next)

struct FirstExportPage : ExportLists {
  PlayerDetails profile;
  services::wallets::Balances balances;
  std::vector<services::saves::SaveSlot> saves;
};
BOOST_DESCRIBE_STRUCT(FirstExportPage, (ExportLists), (profile, balances, saves))

struct ExportOrder {
  std::optional<std::string> after;
};
PARLOR_FIELDS(ExportOrder, after)

/// Reads a list from its place until the page has enough of it, and moves the place on. `read` takes a query and
/// gives a part of the list, and `rows_of` gives that part's rows.
template <class Query, class Read, class RowsOf, class Row>
void read_list(std::optional<Query>& place, const Read& read, const RowsOf& rows_of, std::vector<Row>& rows) {
  constexpr std::size_t enough_bytes = 256 << 10;
  for (std::size_t bytes = 0; place && bytes < enough_bytes;) {
    place->limit = rows_in_a_read;
    const auto part = std::get<0>(read(*place));
    std::ranges::copy(std::invoke(rows_of, part), std::back_inserter(rows));
    bytes += encode(part).size();
    place->after = part.next;
    if (!part.next) place.reset();
  }
}

std::vector<ExportedEntry> exported_entries(const services::audit::Page& page) {
  std::vector<ExportedEntry> entries;
  for (const AuditEntry& entry : page.entries)
    entries.push_back({entry.time, entry.operation, entry.reason, entry.details});
  return entries;
}

ExportLists read_lists(store::Sql& sql, const std::string& player, ExportPlaces places) {
  namespace wallets = services::wallets;
  namespace history = services::history;
  const auto records = [&](const RecordQuery& query) { return records_of(sql, player, query); };
  const auto ledger = [&](const wallets::LedgerArgs& query) { return wallets::find_ledger(sql, player, query); };
  const auto matches = [&](const history::HistoryArgs& query) { return history::find_history(sql, player, query); };
  const auto audit = [&](const services::audit::Query& query) {
    return services::audit::find_entries(sql, {player, query.after, query.limit});
  };

  ExportLists lists;
  read_list(places.records, records, &RecordPage::records, lists.records);
  read_list(places.ledger, ledger, &wallets::Ledger::entries, lists.ledger);
  read_list(places.matches, matches, &history::History::matches, lists.matches);
  read_list(places.audit, audit, exported_entries, lists.audit);
  if (places.has_any()) lists.next = to_base64(bytes_of(encode(places).encoded()));
  return lists;
}

ExportPlaces places_in(const std::string& after) {
  const std::optional<std::string> encoded = from_base64(after);
  if (!encoded || inspect(*encoded)) throw BadValue("after: expected the `next` of the page before");
  return decode<ExportPlaces>(Node(*encoded));
}

}  // namespace

void export_player(const LoopParts& parts, Node args, const Done& done) {
  const std::string player = player_in(args);
  if (const std::optional<std::string> after = decode<ExportOrder>(args).after) {
    const auto read = [player, places = places_in(*after)](store::Sql& sql) {
      return Outcome::of(read_lists(sql, player, places));
    };
    return read_player(parts, player, read, done);
  }

  find_session(parts, player, done, [=](const std::optional<PlayerRow>& session) {
    const auto read = [=](store::Sql& sql) {
      const ExportPlaces starts{RecordQuery(), services::wallets::LedgerArgs(), services::history::HistoryArgs(),
                                services::audit::Query()};
      return Outcome::of(FirstExportPage{read_lists(sql, player, starts), details_of(sql, player, session),
                                         services::wallets::Wallet(sql, player).balances(), saves_of(sql, player)});
    };
    read_player(parts, player, read, done);
  });
}

}  // namespace parlor::admin
