#include "bench/support/tools.h"

#include "base/whole_file.h"
#include "bench/support/scratch_folder.h"
#include "platform/programs.h"

namespace parlor::bench {
namespace {

std::string variable_or(const char* name, const char* usual) {
  const char* chosen = secure_getenv(name);
  return chosen ? chosen : usual;
}

}  // namespace

std::string parlor_program() { return variable_or("PARLOR", "build/release/parlor"); }

std::string swarm_server_program() { return variable_or("SWARM_SERVER", "build/release/bench/swarm_server"); }

void run_parlor(const Arguments& arguments) {
  const ScratchFolder folder("output");
  const std::filesystem::path output = folder.path() / "output";
  if (!platform::run_program(parlor_program(), arguments, {}, output))
    throw std::runtime_error(read_whole_file(output));
}

}  // namespace parlor::bench
