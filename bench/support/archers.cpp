#include "bench/support/archers.h"

#include "base/json.h"
#include "games/jungle/jungle.h"

namespace parlor::bench {

Pilot::Steer restless_archer(unsigned seed) {
  return [random = std::minstd_rand(seed), control = jungle::Control{.fire = true}](std::int64_t step) mutable {
    if (step % (jungle::tick_rate / 2) == 1)
      control.move = direction(static_cast<Angle>(random() % full_turn), jungle::full_stick);
    control.aim = (control.aim + 1 + static_cast<Angle>(random() % 40)) % full_turn;
    return encode(control);
  };
}

void start_duel(Client& blue, Client& red, std::uint16_t port, const Task& done) {
  start_pair(blue, red, port, from_json(R"({"game": "jungle"})"), done);
}

}  // namespace parlor::bench
