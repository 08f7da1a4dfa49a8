// How a room moves to another version of its game's rules. That is a snapshot and not an input, so no journal spans
// two versions.
#include "base/log.h"
#include "base/text.h"
#include "protocol/game_data.h"
#include "room/room.h"

namespace parlor::room {

/// These are made beside the room's own parts, which stay as they are until the snapshot is stored.
struct Room::Upgrade {
  Upgrade(RoomContext& context, match::RoomState upgraded, journal::Journal earlier)
      : state(std::move(upgraded)),
        journal(std::move(earlier)),
        replicator(replication::Replicator::make(state, context.new_series())),
        snapshot(journal.change_rules(context.journal, state)) {
    // A watcher's view is recorded, even with no watcher there. A world has no watchers.
    if (!state.info().is_world()) check_game_data(state.view(std::nullopt).node());
  }

  match::RoomState state;
  journal::Journal journal;
  std::unique_ptr<replication::Replicator> replicator;
  store::Work snapshot;
};

void Room::offer(const std::shared_ptr<const Rules>& rules) {
  const bool is_wanted = rules->has_upgrade() || context().settings.follow_edits;
  offered_ = is_wanted ? rules : nullptr;
  if (offered_) core_.wake();
}

bool Room::upgrade_is_due() const {
  return offered_ && offered_->hash() != state().rules()->hash() && !broken_ && !data().closed &&
         !data().members.empty() && core_.now() >= retry_at_ && !state().runs_frames();
}

void Room::begin_upgrade() {
  if (!core_.writes.is_all_stored()) {  // Ticks have run ahead of the database.
    if (!guard(Kind::internal, [this] { core_.writes.end_tick_run(state()); })) return;
    awaits_commit_ = true;
    return write();
  }

  // An upgrade that runs too long would hold the loop up once for each room.
  constexpr int max_failures = 8;
  int& failures = context().upgrades_failed_in_a_row[std::string(state().info().name)];
  if (failures == max_failures) return offered_.reset();

  std::shared_ptr<Upgrade> upgrade;
  const auto failure = failure_of(
      [&] { upgrade = std::make_shared<Upgrade>(context(), state().with_rules(offered_), core_.writes.journal()); });
  failures = failure ? failures + 1 : 0;
  if (failure) {
    log::warning({.room = data().room, .game = state().info().name, .cause = *failure},
                 "room {} stays on its version of {}: {}", quote(data().room), state().info().name,
                 quote_failure(*failure));
    if (failures == max_failures) log::warning("so do the other rooms of this loop, as {} in a row have", failures);
    return offered_.reset();
  }
  if (!context().settings.journal) return end_upgrade(*upgrade);

  awaits_commit_ = true;
  context().db.write(std::move(upgrade->snapshot), [this, upgrade](bool stored) {
    awaits_commit_ = false;
    if (const Scope scope(context()); stored) {
      end_upgrade(*upgrade);
    } else {
      on_write_failed();
    }
    work();
  });
}

void Room::end_upgrade(Upgrade& upgrade) {
  withdraw_vacancy();  // It was filed under the old rules.
  core_.state = std::move(upgrade.state);
  replicator_ = std::move(upgrade.replicator);
  core_.writes.start_afresh(std::move(upgrade.journal));
  pacer_->on_rules_changed();
  report_vacancy();
  refresh_all();
}

}  // namespace parlor::room
