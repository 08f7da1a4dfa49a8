#pragma once

#include "frontends/dialects/gomoku/messages.h"
#include "games/gomoku/gomoku.h"
#include "replication/view.h"

namespace parlor::dialects::gomoku {

/// A tutorial client keeps no view. It is told of a start, and then of each move. This class works out, from the views
/// of one room, what the client still has to be told.
class Translator {
 public:
  void see(Node room_view);
  std::optional<Message> next();

  /// Returns whether the client joined a running match, and has not yet been told all the moves from before it joined.
  bool recounting() const { return moves_told_ < moves_missed_; }
  bool match_over() const { return room_.phase == match::Phase::over; }
  Chess own_colour() const;

 private:
  replication::MatchView room_;
  Viewer seat_;
  parlor::gomoku::Gomoku::View board_;
  std::optional<int> match_told_;
  std::size_t moves_told_ = 0;
  std::size_t moves_missed_ = 0;
  bool result_told_ = true;
};

}  // namespace parlor::dialects::gomoku
