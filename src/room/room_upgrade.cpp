// How a room moves to another edition of its game. That is a snapshot and not an input, so no journal spans two
// editions.
#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "replication/view.h"
#include "room/room.h"

namespace parlor::room {

/// Made beside the room's own, which stay as they are until its snapshot is stored.
struct Room::Upgrade {
  Upgrade(match::RoomState moved, journal::Journal earlier)
      : state(std::move(moved)), journal(std::move(earlier)), replicator(state), snapshot(journal.change_rules(state)) {
    check_game_data(state.view(std::nullopt).node());  // a watcher's view is recorded, even with no watcher there
  }

  match::RoomState state;
  journal::Journal journal;
  replication::Replicator replicator;
  store::Work snapshot;
};

void Room::offer(const std::shared_ptr<const Rules>& rules) {
  const bool is_wanted = rules->has_upgrade() || context_.settings.follow_edits;
  offered_ = is_wanted ? rules : nullptr;
  if (offered_) timer_.start(context_.loop, 0);
}

bool Room::upgrade_is_due() const {
  return offered_ && offered_->hash() != state_.rules()->hash() && !broken_ && !state_.data().closed &&
         !state_.data().members.empty() && context_.loop.now() >= chores_resume_at_;
}

void Room::begin_upgrade() {
  if (!writes_.is_settled()) {  // ticks have run ahead of the database
    if (!guard(Kind::chore, [this] { writes_.seal(state_); })) return;
    holding_ = true;
    return write();
  }

  // An upgrade that runs too long would hold the loop up once for each room.
  constexpr int max_failures = 8;
  int& failures = context_.upgrades_failed_in_a_row[std::string(state_.info().name)];
  if (failures == max_failures) return offered_.reset();

  std::shared_ptr<Upgrade> upgrade;
  const auto failure =
      failure_of([&] { upgrade = std::make_shared<Upgrade>(state_.with_rules(offered_), writes_.journal()); });
  failures = failure ? failures + 1 : 0;
  if (failure) {
    log::warning({.room = state_.data().room}, "room {} stays on its version of {}: {}", quote(state_.data().room),
                 state_.info().name, quote_failure(*failure));
    if (failures == max_failures) log::warning("so do the other rooms of this loop, as {} in a row have", failures);
    return offered_.reset();
  }
  if (!context_.settings.journal) return end_upgrade(*upgrade);
  holding_ = true;
  context_.db.write(std::move(upgrade->snapshot), [this, upgrade](bool stored) {
    holding_ = false;
    stored ? end_upgrade(*upgrade) : on_write_failed();
    work();
  });
}

void Room::end_upgrade(Upgrade& upgrade) {
  state_ = std::move(upgrade.state);
  replicator_ = std::move(upgrade.replicator);
  writes_.start_afresh(std::move(upgrade.journal));
  if (bots_) bots_->forget();
  for (Seat seat = 0; ticks_ && seat < state_.data().seats; ++seat) ticks_->controls.reset(seat);
  show_all();
}

}  // namespace parlor::room
