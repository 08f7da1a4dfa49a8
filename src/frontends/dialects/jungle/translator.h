#pragma once

#include "frontends/dialects/jungle/frames.h"
#include "frontends/dialects/jungle/texts.h"

namespace parlor::dialects::jungle {

/// A stock client keeps no view, only a stack of screens that frames open and close. This class works out, from the
/// views of one room, what the client still has to be told of the match, so that no screen is opened or closed twice.
class Translator {
 public:
  using Messages = std::vector<Message>;

  explicit Translator(Seat seat) : seat_(seat) {}

  Messages see(Node room_view);
  /// Returns the messages for a client that is now out of the room. Adds the match to `card` if the server has counted
  /// it.
  Messages farewell(bool by_choice, const Settings& settings, Card& card) const;

  Seat seat() const { return seat_; }
  bool started() const { return told_.has_value(); }
  bool fighting() const { return told_ == 0 && !result_; }

 private:
  Seat seat_;
  std::optional<int> told_;  // This is how far the client has counted down.
  std::optional<Result> result_;
};

}  // namespace parlor::dialects::jungle
