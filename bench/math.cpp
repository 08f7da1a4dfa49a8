#include "parlor/math.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "bench/benchmarks.h"
#include "bench/support/program.h"
#include "bench/support/statistics.h"

namespace parlor::bench::math {
namespace {

struct Range {
  double low;
  double high;
};

template <class... Rest>
double nanoseconds_for_call(double (*function)(double, Rest...), Range range, Rest... rest) {
  const volatile auto hidden = function;  // The compiler can then neither drop a call nor replace it.
  std::mt19937_64 random(1);
  std::vector<double> arguments(10'000);
  std::ranges::generate(arguments, [&] { return std::uniform_real_distribution(range.low, range.high)(random); });
  std::vector<double> rounds;
  for (int round = 0; round < 51; ++round) {
    const Clock::time_point start = Clock::now();
    for (const double x : arguments) hidden(x, rest...);
    rounds.push_back(seconds_since(start) * 1e9 / static_cast<double>(arguments.size()));
  }
  return median(rounds);
}

template <class... Rest>
void compare(std::string_view name, double (*own)(double, Rest...), std::type_identity_t<decltype(own)> library,
             Range range, Rest... rest) {
  const double own_time = nanoseconds_for_call(own, range, rest...);
  const double library_time = nanoseconds_for_call(library, range, rest...);
  fmt::print("{:<12} {:5.1f} ns / {:4.1f} ns in the C library: {:.1f}\n", name, own_time, library_time,
             own_time / library_time);
}

}  // namespace

void measure(const Arguments&) {
  compare("sin", parlor::math::sin, std::sin, {-7, 7});
  compare("cos", parlor::math::cos, std::cos, {-7, 7});
  compare("tan", parlor::math::tan, std::tan, {-7, 7});
  compare("asin", parlor::math::asin, std::asin, {-1, 1});
  compare("acos", parlor::math::acos, std::acos, {-1, 1});
  compare("atan", parlor::math::atan, std::atan, {-3, 3});
  compare("atan2", parlor::math::atan2, std::atan2, {-3, 3}, 0.7);
  compare("exp", parlor::math::exp, std::exp, {-10, 10});
  compare("log", parlor::math::log, std::log, {0, 100});
  compare("log2", parlor::math::log2, std::log2, {0, 100});
  compare("log10", parlor::math::log10, std::log10, {0, 100});
  for (const double y : {2.0, 0.5, 3.0, 1.7})
    compare(fmt::format("pow(x, {})", y), parlor::math::pow, std::pow, {0, 100}, y);
}

}  // namespace parlor::bench::math
