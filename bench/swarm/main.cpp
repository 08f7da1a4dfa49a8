// A server with the benchmarks' games in C++. It takes the same commands and flags as parlor.
#include <parlor/server.h>

#include "noughts.h"
#include "sparse.h"
#include "swarm.h"

int main(int argc, char** argv) {
  parlor::Server server;
  server.add_game<swarm::Swarm>();
  server.add_game<swarm::Sparse>();
  server.add_game<noughts::Noughts>();
  return server.run(argc, argv);
}
