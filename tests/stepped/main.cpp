// The simulation's server, on a clock that another program steps, so that a real client can play in virtual time.
//
//   stepped_server SEED
//
// It reads lines. "send LINK TIME HEX" makes those bytes arrive at that time, on a link that opens when first named.
// "run TIME" runs until then, prints "LINK TIME HEX" for all that the server wrote, and then an empty line.
#include <boost/algorithm/hex.hpp>
#include <iostream>

#include "host/built_in_games.h"
#include "sim/server.h"

namespace parlor::sim {
namespace {

class SteppedServer {
 public:
  explicit SteppedServer(std::uint64_t seed) : schedule_(seed, false) {}

  void send(int link, Millis time, const std::string& bytes) {
    require(time >= schedule_.now(), "{} is in the past", time);
    schedule_.after(time - schedule_.now(), [this, link, bytes] { wire(link).up.write(bytes); });
  }

  void run(Millis time) {
    bool reached = false;
    schedule_.after(time - schedule_.now(), [&] { reached = true; });
    while (!reached) schedule_.step();
    std::cout << '\n' << std::flush;
  }

 private:
  Wire& wire(int link) {
    Wire*& wire = wires_[link];
    if (wire) return *wire;
    wire = network_.connect();
    wire->down.on_arrival = [this, link, &arrived = wire->down.arrived] {
      std::cout << link << ' ' << schedule_.now() << ' ' << boost::algorithm::hex(std::exchange(arrived, {})) << '\n';
    };
    return *wire;
  }

  Schedule schedule_;
  Network network_{schedule_, 0, SIZE_MAX};  // the other program adds the delay
  Disk disk_{schedule_, false};
  const host::Settings settings_{};
  Backend::Observer nobody_;
  Server server_{{schedule_, network_, disk_, nobody_}, settings_, host::built_in_games()};
  std::map<int, Wire*> wires_;
};

void obey(SteppedServer& server) {
  for (std::string command; std::cin >> command;) {
    int link = 0;
    Millis time = 0;
    std::string hex;
    if (command == "send" && std::cin >> link >> time >> hex) {
      server.send(link, time, boost::algorithm::unhex(hex));
    } else {
      require(command == "run" && std::cin >> time, "cannot read the command {}", command);
      server.run(time);
    }
  }
}

}  // namespace
}  // namespace parlor::sim

int main(int argc, char** argv) try {
  parlor::sim::require(argc == 2, "usage: stepped_server SEED");
  parlor::sim::SteppedServer server(std::stoull(argv[1]));
  parlor::sim::obey(server);
} catch (const std::exception& error) {
  std::ignore = std::fputs(error.what(), stderr);
  return 1;
}
