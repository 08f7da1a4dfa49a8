#include "bench/support/floor.h"

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "base/json.h"
#include "parlor/fields.h"

namespace parlor::bench {

double floor_microseconds() {
  const std::string command = "node --import tsx bench/driver/main.ts relay paced";
  std::FILE* output = popen(command.c_str(), "r");
  std::array<char, 1024> line{};
  const bool has_line = output && std::fgets(line.data(), line.size(), output);
  if (!output || pclose(output) != 0 || !has_line) throw std::runtime_error(command + " failed");
  return decode<double>(*from_json(line.data()).node().find("floor")->find("cpu_us"));
}

}  // namespace parlor::bench
