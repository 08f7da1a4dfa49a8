#include "services/stays.h"

#include <algorithm>

#include "services/seat_data_source.h"

namespace parlor::services {

SeatDataSource* Stays::source_for(const Info& game) const {
  for (SeatDataSource* source : registry_.seat_data_sources()) {
    if (source->serves(context_, game)) return source;
  }
  return nullptr;
}

bool Stays::has_result_hook(const Info& game) const {
  return std::ranges::any_of(registry_.seat_data_sources(),
                             [&](const SeatDataSource* source) { return source->has_result_hook(context_, game); });
}

std::optional<Type> Stays::args_type(const Info& game) const {
  const SeatDataSource* source = source_for(game);
  return source ? source->args_type(context_, game) : std::nullopt;
}

Verdict Stays::check_args(const Info& game, const std::optional<Data>& args) const {
  const SeatDataSource* source = source_for(game);
  return source ? source->check_args(context_, game, args.value_or(encode(NoArgs())).node()) : Verdict();
}

void Stays::enter(const Info& game, room::Entrant entrant, Entered then) {
  SeatDataSource* source = source_for(game);
  // A reload has taken the hooks away while others still wait for theirs.
  if (!source) return context_.loop.defer([then = std::move(then)] { then(match::Stay()); });

  store::Task stay{{context_.db.backend().new_id(), source->exit_kind(), std::string(game.name)}};
  stay.player = entrant.who.player;
  stay.room = entrant.room;
  stay.created_at = context_.loop.unix_time();
  source->enter(context_, entrant, std::move(stay), std::move(then));
}

/// It goes through the journal's lane, which keeps it behind whatever the room has written of the stay.
void Stays::give_back(std::vector<std::int64_t> stays, std::function<void()> then) {
  constexpr Millis retry_ms = 1000;
  const auto end = [stays, now = context_.loop.unix_time()](store::Sql& sql) {
    for (const std::int64_t stay : stays) store::end_unseated_stay(sql, stay, now);
  };
  context_.db.write(end, [this, stays = std::move(stays), then = std::move(then)](bool stored) {
    if (stored) {
      for (const std::int64_t stay : stays) context_.tasks.run_by_id(stay);
    } else {
      to_give_back_.insert(to_give_back_.end(), stays.begin(), stays.end());
      retry_timer_.start(context_.loop, retry_ms);
    }
    then();
  });
}

void Stays::on_stays_ended(const Info& game, const std::vector<std::int64_t>& stays) {
  const SeatDataSource* source = source_for(game);
  for (const std::int64_t stay : stays) {
    if (source) {
      context_.tasks.run({stay, source->exit_kind(), std::string(game.name)});
    } else {
      context_.tasks.run_by_id(stay);
    }
  }
}

void Stays::on_result_stored(const Info& game, std::int64_t task) {
  context_.tasks.run({task, store::TaskKind::result, std::string(game.name)});
}

}  // namespace parlor::services
