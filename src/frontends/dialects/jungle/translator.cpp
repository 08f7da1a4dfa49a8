#include "frontends/dialects/jungle/translator.h"

#include "games/jungle/jungle.h"
#include "replication/view.h"

namespace parlor::dialects::jungle {
namespace {

constexpr int first_number = 3;  // The client's exit button appears with this number.

}  // namespace

Translator::Messages Translator::see(Node room_view) {
  const auto match_view = decode<replication::MatchView>(room_view);
  result_ = match_view.result;
  if (match_view.phase != match::Phase::playing) return {};

  Messages messages;
  if (!told_) {
    told_ = first_number + 1;
    messages.push_back({Action::start_game, success});
  }
  // The game counts down again after a failed write, but a client can begin to play only once.
  for (const int countdown = decode<parlor::jungle::Jungle::View>(match_view.view.node()).countdown;
       *told_ > countdown;) {
    --*told_;
    messages.push_back(*told_ > 0 ? Message{Action::show_timer, std::to_string(*told_)}
                                  : Message{Action::start_play, filler});
  }
  return messages;
}

Translator::Messages Translator::farewell(bool by_choice, const Settings& settings, Card& card) const {
  const bool has_closed_its_screen = by_choice && settings.fork == Fork::okzkx;
  if (!started()) return has_closed_its_screen ? Messages() : Messages{{Action::quit_room, success}};

  const Message no_verdict{Action::quit_battle, filler};
  const bool counted = result_ ? result_->reason != "abandoned" : by_choice && settings.quitting_loses;
  if (!counted) return {no_verdict};
  const bool decided = result_ && !result_->winners.empty();
  const bool won = decided && result_->winners.front() == seat_;
  ++card.played;
  if (won) ++card.won;
  return {{Action::update_result, counts_of(card)},
          decided && told_ == 0 ? Message{Action::game_over, won ? success : failure} : no_verdict};
}

}  // namespace parlor::dialects::jungle
