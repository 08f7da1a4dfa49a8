#include "frontends/dialects/gomoku/translator.h"

namespace parlor::dialects::gomoku {
namespace {

using parlor::gomoku::Winner;

Chess to_chess(std::optional<Winner> winner) {
  if (!winner) return Chess::none;
  if (winner == Winner::draw) return Chess::draw;
  return winner == Winner::black ? Chess::black : Chess::white;
}

}  // namespace

void Translator::see(Node room_view) {
  room_ = decode<replication::MatchView>(room_view);
  seat_ = decode<Viewer>(*room_view.find("seat"));
  board_ = decode<parlor::gomoku::Gomoku::View>(room_.view.node());
  if (!match_told_) {
    const bool running = room_.phase == match::Phase::playing;
    // The client is not told of a match that ended before it came.
    match_told_ = running ? room_.match - 1 : room_.match;
    moves_missed_ = running ? board_.moves.size() : 0;
  }
  moves_missed_ = std::min(moves_missed_, board_.moves.size());
}

std::optional<Message> Translator::next() {
  if (room_.phase == match::Phase::waiting) return std::nullopt;
  if (std::exchange(match_told_, room_.match) != room_.match) {
    moves_told_ = 0;
    result_told_ = false;
    return StartGame{.ok = true, .first = own_colour() == Chess::black, .watch = !seat_};
  }
  if (result_told_) return std::nullopt;

  if (moves_told_ < board_.moves.size()) {
    const Chess colour = moves_told_ % 2 == 0 ? Chess::black : Chess::white;
    const auto [x, y] = board_.moves[moves_told_++];
    result_told_ = moves_told_ == board_.moves.size() && (!board_.line.empty() || board_.winner == Winner::draw);
    return PlayChess{
        .chess = colour, .x = x, .y = y, .ok = true, .winner = result_told_ ? to_chess(board_.winner) : Chess::none};
  }
  if (!board_.winner) return std::nullopt;
  result_told_ = true;
  // This is a forfeit. A move with no colour draws no stone.
  return PlayChess{.ok = true, .winner = to_chess(board_.winner)};
}

Chess Translator::own_colour() const {
  if (!seat_) return Chess::none;
  return seat_ == board_.black ? Chess::black : Chess::white;
}

}  // namespace parlor::dialects::gomoku
