// A server with the swarm's rules in C++. It takes the same commands and flags as parlor.
#include <parlor/server.h>

#include "swarm.h"

int main(int argc, char** argv) {
  parlor::Server server;
  server.add_game<swarm::Swarm>();
  return server.run(argc, argv);
}
