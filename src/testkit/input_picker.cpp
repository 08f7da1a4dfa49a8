#include "testkit/input_picker.h"

#include "base/sample.h"
#include "testkit/seat_hooks.h"

namespace parlor::testkit {
namespace {

/// Returns the command with one field dropped, or set to something that a client should not send.
Data spoil(const Data& command, Random& random) {
  const std::array wrong{
      encode(-1), encode(std::numeric_limits<int>::max()), encode(0.5), encode("?"), encode(std::vector{0, 0}), Data()};
  Cursor entries = command.node().entries();
  const int fields = static_cast<int>(entries.left() / 2);
  const int victim = random.below(std::max(fields, 1));
  std::string spoilt;
  Writer out(spoilt);
  out.map(fields);
  for (int field = 0; field < fields; ++field) {
    out.value(entries.next());
    const Node value = entries.next();
    out.value(field == victim ? wrong.at(random.below(std::ssize(wrong))).node() : value);
  }
  return Data(std::move(spoilt));
}

template <class Items>
const auto& pick_from(const Items& items, Random& random) {
  return items[random.below(static_cast<int>(items.size()))];
}

}  // namespace

InputPicker::InputPicker(const match::RoomState& state, const UntypedPlan& plan, Random random, bool adds_bots)
    : state_(state),
      plan_(plan),
      random_(random),
      adds_bots_(state.rules()->has_bot() && !is_world() && (adds_bots || state.allows_empty_seats())) {}

match::Input InputPicker::next() {
  const Millis time = data_.time + (state_.in_tick_time() ? 0 : random_.below(1000));
  if (fires_timer(time)) return {std::max(data_.time, data_.alarms.front().due), 0, match::FireTimer{}};
  if (!is_world() && data_.watchers() == 0) return watcher(time);
  if (data_.members.empty() || wants_newcomer()) return newcomer(time);

  const match::Member& member = pick_member();
  if (!member.online || one_in(50)) return {time, member.id, match::SetOnline{!member.online}};
  if (member.seat && wants_to_leave()) {
    constexpr std::array reasons{"left", "left", "left", "seat_expired", "idle", "restart"};
    return {time, member.id, match::Leave{pick_from(reasons, random_)}};
  }
  return is_playing() ? during_match(time, member) : between_matches(time, member);
}

void InputPicker::note(const match::Effects& effects) {
  if (is_world() && !effects.ended_stays.empty()) departed_ = effects.ended_stays.back().data;
  if (effects.match_ended) table_size_ = pick_table_size();
}

/// Most tables are small, since a playout has only so many inputs for all its players.
int InputPicker::pick_table_size() {
  constexpr int world_players = 4;
  constexpr int small_table = 8;
  if (is_world()) return world_players;
  const int least = state_.players_needed();
  const int most = std::clamp(small_table, least, data_.seats);
  return one_in(4) ? data_.seats : least + random_.below(most - least + 1);
}

/// A pause in which it is nobody's turn is cut short, so that it does not use up the playout.
bool InputPicker::fires_timer(Millis time) {
  if (data_.alarms.empty()) return false;
  const auto has_turn = [](const match::SeatState& chair) { return chair.awaited_since.has_value(); };
  const bool is_pause = state_.rules()->has_turns() && std::ranges::none_of(data_.chairs, has_turn);
  return data_.alarms.front().due <= time || (is_pause && one_in(2));
}

bool InputPicker::wants_newcomer() {
  if (state_.free_seats() == 0) return false;
  if (is_world()) return players() < table_size_ && one_in(2);
  if (!state_.are_enough(data_.taken_seats())) return one_in(2);
  if (players() < table_size_) return one_in(is_playing() ? 5 : 2);
  return one_in(100);
}

bool InputPicker::wants_to_leave() {
  if (!state_.allows_empty_seats()) return one_in(500);
  if (!is_playing() || is_world()) return one_in(50);
  return !plays_to_the_end_ && one_in(50);
}

/// Those who have left often come back.
Player InputPicker::absent_player() {
  for (int number = 1 + random_.below(players() + 2);; ++number) {
    Player who = scratch_player(number);
    if (!data_.find_player(who.player) && std::ranges::count(data_.kicked, who.player) == 0) return who;
  }
}

/// Players who choose their seats leave gaps between them, and make teams uneven.
Seat InputPicker::free_seat() {
  const std::vector<bool> taken = data_.taken_seats();
  const Seat chosen = random_.below(data_.seats);
  return !taken[chosen] && one_in(2) ? chosen : state_.best_free_seat(taken).value();
}

match::Input InputPicker::watcher(Millis time) {
  return {time, ++last_member_, match::Join{.who = {"watcher", "Watcher"}, .policy = {}, .watch = true}};
}

match::Input InputPicker::newcomer(Millis time) {
  if (adds_bots_ && data_.people_seated() > 0 && one_in(4))
    return {time, data_.owner()->id, match::AddBot{.level = 1 + random_.below(max_bot_level), .seat = free_seat()}};

  const MemberId member = ++last_member_;
  match::Join join{absent_player(), {}};
  if (is_world()) {
    const Data character =
        departed_ ? *std::exchange(departed_, {}) : state_.rules()->create_character(encode(std::monostate()).node());
    join.stay = {static_cast<std::int64_t>(member), character, join.who.name};
  } else {
    join.seat = free_seat();
  }
  return {time, member, join};
}

/// Half of the time it is someone for whom the room waits, so that a large table gets on too.
const match::Member& InputPicker::pick_member() {
  std::vector<const match::Member*> awaited;
  for (const match::Member& member : data_.members) {
    if (is_playing() ? is_awaited(member.seat) : member.seat && !member.ready) awaited.push_back(&member);
  }
  return !awaited.empty() && one_in(2) ? *pick_from(awaited, random_) : pick_from(data_.members, random_);
}

match::Input InputPicker::between_matches(Millis time, const match::Member& member) {
  const match::Member* owner = data_.owner();
  if (owner && one_in(100)) {
    const Seat seat = random_.below(data_.seats);
    const match::Member* person = data_.person_in(seat);
    return {time, owner->id, match::Kick{person ? person->who.player : match::bot_in(seat).player}};
  }
  if (owner && state_.allows_empty_seats()) {
    // An owner who does not wait makes the others sit out, or join late.
    const bool are_all_ready = players() >= table_size_ && state_.ready_seats(owner->seat) == data_.taken_seats();
    if (one_in(are_all_ready ? 2 : 15)) return {time, owner->id, match::StartMatch{}};
  }
  return {time, member.id, match::SetReady{}};
}

match::Input InputPicker::during_match(Millis time, const match::Member& member) {
  if (data_.frames) return {time, 0, next_frame()};
  const int percent = random_.below(100);
  if (member.seat && data_.sits_out(*member.seat) && percent < 30) return {time, member.id, match::SetReady{}};
  if (state_.ticking() && one_in(500)) return {time, 0, match::Resume{}};
  if (state_.ticking() && percent >= 30) return {time, 0, some_ticks()};
  if (is_awaited(member.seat)) {
    if (percent == 0) return {time, 0, match::ClockOut{*member.seat}};
    if (state_.rules()->has_bot() && (percent < 5 || !plan_.propose)) return {time, 0, bots_move(*member.seat)};
  }
  for (Seat seat = 0; seat < data_.seats; ++seat) {
    if (data_.has_bot_in(seat) && is_awaited(seat)) return {time, 0, bots_move(seat)};
  }
  const Data command = plan_.propose ? plan_.propose(state_.view(member.seat), member.seat.value_or(0), random_)
                                     : encode(std::monostate());
  return {time, member.id, match::Act{percent < 20 ? spoil(command, random_) : command}};
}

match::BotAct InputPicker::bots_move(Seat seat) {
  BotTurn turn{.seat = seat, .level = 1 + random_.below(max_bot_level), .random = random_.fork()};
  return {seat, state_.rules()->think(state_.view(seat).node(), turn)};
}

/// Returns null for a seat that sends no control.
Data InputPicker::control_for(Seat seat) {
  const Rules& rules = *state_.rules();
  if (one_in(10) || (!plan_.steer && !rules.has_bot())) return {};
  const bool follows_plan = plan_.steer && !data_.has_bot_in(seat);
  const Data control = follows_plan ? plan_.steer(state_.view(seat), seat, random_) : bots_move(seat).command;
  return rules.vet_control(control.node());
}

/// Some seats get a new control, some lose theirs, and a few ticks run.
match::Tick InputPicker::some_ticks() {
  match::Tick tick{std::vector<std::vector<match::ControlChange>>(1 + random_.below(4))};
  const std::vector<bool> taken = data_.taken_seats();
  for (Seat seat = 0; seat < data_.seats; ++seat) {
    if (!taken[seat] || data_.sits_out(seat) || one_in(2)) continue;
    tick.steps.front().push_back({seat, control_for(seat), random_.below(state_.info().max_lag + 1)});
  }
  return tick;
}

Data InputPicker::frame_input_of(Seat seat) {
  if (plan_.propose_input && one_in(2)) return plan_.propose_input(state_.save_match(), seat, random_);
  const Data input = sample(frame_input_type_, type_of<std::monostate>(), encode(std::monostate()).node(), random_);
  return input.node().kind() == Kind::map && one_in(10) ? spoil(input, random_) : input;
}

/// A seat has no input in most frames, and several in a few.
match::RunFrame InputPicker::next_frame() {
  InputFrame frame{.number = data_.tick + 1, .left = data_.frames->leaving};
  for (Seat seat = 0; seat < data_.seats; ++seat) {
    while (!data_.has_quit(seat) && one_in(4)) frame.inputs.push_back({seat, frame_input_of(seat)});
  }
  return {match::encode_frame(frame)};
}

}  // namespace parlor::testkit
