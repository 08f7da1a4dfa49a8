#include "frontends/dialects/landlord/translator.h"

#include <algorithm>

namespace parlor::dialects::landlord {
namespace {

using doudizhu::PlayMade;

constexpr std::int32_t id_of(Seat seat) { return seat + 1; }

Message game_over(std::optional<Seat> gone_out) {
  return {Type::game_over, std::to_string(gone_out ? id_of(*gone_out) : 0)};
}

}  // namespace

Translator::Messages Translator::see(Node room_view) {
  const bool was_playing = playing();
  const std::size_t moves_told = game_.plays.size();
  const std::optional<Message> players_told = room_.seat ? std::optional(all_players()) : std::nullopt;
  room_ = parlor::decode<replication::RoomView>(room_view);
  game_ = parlor::decode<doudizhu::DouDizhu::View>(room_.view.node());

  if (!players_told) return {own_record(Type::agree_join), all_players()};
  if (playing() != was_playing) return playing() ? tell_deal() : tell_end();
  if (game_.plays.size() > moves_told) return tell_move();
  const Message players = all_players();
  return players == players_told ? Messages() : Messages{players};
}

Translator::Messages Translator::tell_deal() const {
  // The room goes from its last "ready" to the landlord's lead in one step, which the client expects in several.
  std::vector<PlayerRecord> all_ready = records();
  for (PlayerRecord& player : all_ready) {
    player.cards = "";
    player.side = Side::peasant;
  }
  doudizhu::Cards dealt;
  std::ranges::set_difference(game_.hand, game_.extra, std::back_inserter(dealt));
  return {{Type::all_players, text_of(all_ready)},
          {Type::begin_play, ""},
          {Type::refresh_cards, ""},
          {Type::deal_cards, text_of(dealt)},
          {Type::landlord_cards, text_of(game_.extra)},
          all_players(),
          turn()};
}

Translator::Messages Translator::tell_move() const {
  if (game_.plays.back().combo) return {play_to_beat(), all_players(), turn()};
  if (game_.to_beat) return {all_players(), turn()};
  return {all_players(), play_to_beat(), turn()};
}

Translator::Messages Translator::tell_end() const {
  if (std::ranges::count(game_.cards_left, 0) == 0) return {game_over(std::nullopt), all_players()};
  const PlayMade& last = game_.plays.back();
  return {{Type::desktop_cards, text_of(last.cards)}, game_over(last.seat), all_players()};
}

Translator::Messages Translator::farewell() const {
  const Message nobody{Type::all_players, "[]"};
  return playing() ? Messages{game_over(std::nullopt), nobody} : Messages{nobody};
}

Message Translator::own_record(Type type) const { return {type, text_of(record_of(*room_.seat))}; }

Message Translator::all_players() const { return {Type::all_players, text_of(records())}; }

Message Translator::play_to_beat() const {
  return {Type::desktop_cards, playing() && game_.to_beat ? text_of(game_.to_beat->cards) : ""};
}

Translator::Messages Translator::refusal_of_play() const {
  const Message own = own_record(Type::my_message);
  return playing() ? Messages{own, turn()} : Messages{own};
}

Message Translator::turn() const { return {Type::current_send, std::to_string(id_of(*game_.turn))}; }

std::vector<PlayerRecord> Translator::records() const {
  std::vector<PlayerRecord> players;
  for (Seat seat = 0; seat < std::ssize(room_.seats); ++seat) {
    if (room_.seats[seat]) players.push_back(record_of(seat));
  }
  return players;
}

/// The client knows only guests, so marking them is useful only when a player with an account is present. The mark goes
/// in front, where a long name does not cut it off.
std::string Translator::shown_name(Seat seat) const {
  const auto has_account = [](const std::optional<replication::SeatView>& other) {
    return other && !other->guest && !other->bot;
  };
  const replication::SeatView& occupant = *room_.seats[seat];
  const bool is_marked = occupant.guest && seat != room_.seat && std::ranges::any_of(room_.seats, has_account);
  return is_marked ? "(guest) " + occupant.name : occupant.name;
}

PlayerRecord Translator::record_of(Seat seat) const {
  const replication::SeatView& occupant = *room_.seats[seat];
  PlayerRecord player{.id = id_of(seat),
                      .name = litjson::cut_for_nesting(shown_name(seat), max_name_size),
                      .state = occupant.ready || playing() ? PlayerState::ready : PlayerState::not_ready,
                      .cards = ""};
  if (!playing()) return player;
  if (seat == room_.seat) player.cards = text_of(game_.hand);
  if (seat == game_.landlord) player.side = Side::landlord;
  const auto last = std::ranges::find(game_.plays.rbegin(), game_.plays.rend(), seat, &PlayMade::seat);
  if (last != game_.plays.rend()) player.state = last->combo ? PlayerState::played : PlayerState::passed;
  return player;
}

}  // namespace parlor::dialects::landlord
