#pragma once

#include "bench/support/program.h"

namespace parlor::bench {

/// $PARLOR, or else the release build.
std::string parlor_program();
/// The server that has the benchmarks' games in C++: $SWARM_SERVER, or else the release build's.
std::string swarm_server_program();

/// Runs one of Parlor's commands, such as `new` or `build`. If that fails, it throws what the command has printed.
void run_parlor(const Arguments& arguments);

}  // namespace parlor::bench
