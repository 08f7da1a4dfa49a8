#pragma once

#include "base/throttle.h"

namespace parlor::services::lobby {

/// Limits how fast a room's password can be guessed. A new guest costs little, so the address is counted too, with room
/// for a class that shares one.
class PasswordGuesses {
 public:
  struct Guess {
    std::string room;
    std::string player;
    std::optional<std::string> address;  // There is none for an address that is not throttled.
  };

  bool charge(const Guess& guess, Millis now) {
    if (!by_player_.charge(guess.player + ' ' + guess.room, now)) return false;
    if (!guess.address || by_address_.charge(*guess.address + ' ' + guess.room, now)) return true;
    by_player_.refund(guess.player + ' ' + guess.room);
    return false;
  }

  void refund(const Guess& guess) {
    by_player_.refund(guess.player + ' ' + guess.room);
    if (guess.address) by_address_.refund(*guess.address + ' ' + guess.room);
  }

 private:
  Throttle by_player_{{.burst = 10, .interval = 6000}};
  Throttle by_address_{{.burst = 40, .interval = 3000}};
};

}  // namespace parlor::services::lobby
