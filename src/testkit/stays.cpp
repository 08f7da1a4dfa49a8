#include "testkit/stays.h"

#include "match/summary.h"

namespace parlor::testkit {

bool Stays::admit(match::Input& input) {
  if (auto* join = std::get_if<match::Join>(&input.action); join && !join->watch) {
    join->stay = begin(join->who, join->seat.value());
    return join->stay.has_value();
  }
  if (auto* bot = std::get_if<match::AddBot>(&input.action)) {
    bot->stay = begin(match::bot_in(bot->seat.value()), *bot->seat);
    return bot->stay.has_value();
  }
  return true;
}

void Stays::follow(const match::Effects& effects) {
  for (const auto& [id, reason, data] : effects.ended_stays) end(id, reason, data);
  if (effects.match_ended) hooks_.result(match::summary_of(state_, 0, true));
  audit();
}

void Stays::turn_away(const Player& who) {
  if (const std::optional<match::Stay> stay = begin(who, 0)) end(stay->id, "not_seated", stay->data);
  audit();
}

void Stays::end_all(const std::string& reason) {
  while (!open_.empty()) end(open_.begin()->first, reason, state_.data_of_stay(open_.begin()->second.seat));
  audit();
}

std::optional<match::Stay> Stays::begin(const Player& who, Seat seat) {
  std::optional<Data> data = hooks_.enter(who, {state_.data().room, seat, state_.data().options, {}});
  if (!data) return std::nullopt;
  open_.emplace(++last_id_, Occupant{who, seat});
  return match::Stay{last_id_, std::move(*data)};
}

void Stays::end(std::int64_t id, const std::string& reason, const Data& data) {
  const Occupant occupant = open_.at(id);
  open_.erase(id);
  hooks_.exit(occupant.who, {state_.data().room, occupant.seat, reason, data});
}

void Stays::audit() {
  std::vector<Data> seats;
  for (const auto& [id, occupant] : open_) seats.push_back(state_.data_of_stay(occupant.seat));
  hooks_.audit(seats);
}

}  // namespace parlor::testkit
