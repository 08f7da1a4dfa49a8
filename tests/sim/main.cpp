// Runs many seeds of the simulation. scripts/simulate builds and starts it.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <chrono>
#include <csignal>

#include "sim/world.h"

namespace {

std::string crash_message;  // It is made beforehand, since a signal handler must not format.

void name_the_seed(int signal) {
  std::ignore = write(STDERR_FILENO, crash_message.data(), crash_message.size());
  std::ignore = std::signal(signal, SIG_DFL);
  std::ignore = std::raise(signal);
}

int run(std::uint64_t first, std::uint64_t seeds, std::size_t trace_lines, int nodes) {
  for (const int signal : {SIGSEGV, SIGABRT, SIGFPE}) std::ignore = std::signal(signal, name_the_seed);
  const auto start = std::chrono::steady_clock::now();
  parlor::sim::Counts counts;
  std::uint64_t digest = 0;
  for (std::uint64_t seed = first; seed - first < seeds; ++seed) {
    crash_message = fmt::format("seed {} crashes\n", seed);
    const parlor::sim::Report report = parlor::sim::simulate({seed, trace_lines, nodes});
    if (!report.failure.empty()) {
      fmt::print("{}\n", report.failure);
      return 1;
    }
    for (const auto& [name, count] : report.counts) counts[name] += count;
    digest ^= report.digest;
  }
  for (const auto& [name, count] : counts) fmt::print("{:12} {}\n", count, name);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  fmt::print("{} seeds from {} passed in {:.1f} s, with the digest {:016x}\n", seeds, first, took.count(), digest);
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  std::uint64_t seeds = 1000;
  std::uint64_t first = 1;
  std::size_t trace_lines = 40;
  int nodes = 1;
  CLI::App app("Runs the server on a simulated clock, network and disk, until a seed fails.");
  app.add_option("seeds", seeds, "How many seeds to run")->check(CLI::PositiveNumber)->capture_default_str();
  app.add_option("first", first, "The first seed")->check(CLI::NonNegativeNumber)->capture_default_str();
  app.add_option("--trace", trace_lines, "How many of a failure's last steps to print")->capture_default_str();
  app.add_option("--nodes", nodes, "More than one make a cluster")->check(CLI::Range(1, 9))->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  return run(first, seeds, trace_lines, nodes);
} catch (const std::exception& error) {
  std::ignore = std::fputs(error.what(), stderr);
  return 2;
}
