#include "room/bots.h"

#include "base/log.h"
#include "base/text.h"

namespace parlor::room {
namespace {

constexpr Millis busy_retry_ms = 500;

}  // namespace

std::optional<Millis> Bots::due(const Table& table, Seat seat) const {
  const std::optional<Millis> since = table.state().chairs[seat].awaited_since;
  const std::optional<Millis> from = since ? bot_plays_from(table, seat, hall_.settings) : std::nullopt;
  return from ? std::optional(std::max({*from, *since + hall_.settings.delay_ms, retry_at_})) : std::nullopt;
}

std::optional<Millis> Bots::next_due(const Table& table) const {
  std::optional<Millis> earliest;
  for (Seat seat = 0; seat < std::ssize(table.state().chairs); ++seat) {
    if (!thoughts_.contains(seat)) earliest = sooner(earliest, due(table, seat));
  }
  return earliest;
}

std::optional<Action> Bots::next_action(const Table& table, Millis room_time) {
  const std::vector<Chair>& chairs = table.state().chairs;
  std::erase_if(thoughts_, [&](const auto& entry) {
    return !due(table, entry.first) || chairs[entry.first].awaited_since != entry.second.began;
  });

  for (Seat seat = 0; seat < std::ssize(chairs); ++seat) {
    if (const auto found = thoughts_.find(seat); found != thoughts_.end()) {
      if (!found->second.thought->decision) continue;
      const std::shared_ptr<Thought> thought = std::move(thoughts_.extract(found).mapped().thought);
      const auto& [command, failure] = *thought->decision;
      const Verdict refusal = failure ? Verdict() : table.check({.action = BotAct{seat, command}});
      if (!failure && !refusal) return BotAct{seat, command};
      if (table.view(seat) == thought->view) {  // otherwise the match moved on while it thought
        log::error({.room = table.state().room}, "the bot of {} failed in room {}, so its clock is run out: {}",
                   table.info().name, quote(table.state().room), quote_failure(failure ? *failure : refusal->code));
        return ClockOut{seat};
      }
    }
    if (const std::optional<Millis> time = due(table, seat); time && *time <= room_time) think(table, seat, room_time);
  }
  return std::nullopt;
}

void Bots::think(const Table& table, Seat seat, Millis room_time) {
  const Turn turn{*table.state().chairs[seat].awaited_since, Thought::begin(hall_, client_, table, seat, wake_)};
  if (turn.thought) {
    thoughts_.emplace(seat, turn);
  } else {
    retry_at_ = room_time + busy_retry_ms;
  }
}

}  // namespace parlor::room
