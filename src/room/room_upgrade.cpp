// How a room moves to another edition of its game. That is a snapshot and not an input, so no journal spans two
// editions.
#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "room/room.h"
#include "room/view.h"

namespace parlor::room {

/// Made beside the room's own, which stay as they are until its snapshot is stored.
struct Room::Upgrade {
  Upgrade(Table moved, Journal earlier)
      : table(std::move(moved)), journal(std::move(earlier)), publisher(table), snapshot(journal.change_rules(table)) {
    vet_game_data(table.view(std::nullopt).node());  // a watcher's view is recorded, even with no watcher there
  }

  Table table;
  Journal journal;
  Publisher publisher;
  store::Work snapshot;
};

void Room::offer(const std::shared_ptr<const Rules>& rules) {
  const bool is_wanted = rules->has_upgrade() || surroundings_.settings.follow_edits;
  offered_ = is_wanted ? rules : nullptr;
  if (offered_) timer_.start(surroundings_.loop, 0);
}

bool Room::upgrade_is_due() const {
  return offered_ && offered_->edition() != table_.rules()->edition() && !broken_ && !table_.state().closed &&
         !table_.state().members.empty() && surroundings_.loop.now() >= chores_resume_at_;
}

void Room::begin_upgrade() {
  if (!ledger_.is_settled()) {  // ticks have run ahead of the database
    if (!guard(Kind::chore, [this] { ledger_.seal(table_); })) return;
    holding_ = true;
    return write();
  }

  // An upgrade that runs too long would hold the loop up once for each room.
  constexpr int max_failures = 8;
  int& failures = surroundings_.upgrades_failed_in_a_row[std::string(table_.info().name)];
  if (failures == max_failures) return offered_.reset();

  std::shared_ptr<Upgrade> upgrade;
  const auto failure =
      failure_of([&] { upgrade = std::make_shared<Upgrade>(table_.under(offered_), ledger_.journal()); });
  failures = failure ? failures + 1 : 0;
  if (failure) {
    log::warning({.room = table_.state().room}, "room {} stays on its version of {}: {}", quote(table_.state().room),
                 table_.info().name, quote_failure(*failure));
    if (failures == max_failures) log::warning("so do the other rooms of this loop, as {} in a row have", failures);
    return offered_.reset();
  }
  if (!surroundings_.settings.journal) return end_upgrade(*upgrade);
  holding_ = true;
  surroundings_.desk.write(std::move(upgrade->snapshot), [this, upgrade](bool stored) {
    holding_ = false;
    stored ? end_upgrade(*upgrade) : on_write_failed();
    work();
  });
}

void Room::end_upgrade(Upgrade& upgrade) {
  table_ = std::move(upgrade.table);
  publisher_ = std::move(upgrade.publisher);
  ledger_.start_afresh(std::move(upgrade.journal));
  if (bots_) bots_->forget();
  for (Seat seat = 0; ticks_ && seat < table_.state().seats; ++seat) ticks_->helm.reset(seat);
  show_all();
}

}  // namespace parlor::room
