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
  for (Client* client : {&blue, &red}) {
    client->connect(port);
    client->call("auth.guest");
  }
  blue.call("room.create", from_json(R"({"game": "jungle"})"), [&blue, &red, done](Node joined) {
    blue.call("room.ready");
    red.call("room.join", join_args(joined));
    red.call("room.ready", [done](Node) { done(); });
  });
}

}  // namespace parlor::bench
