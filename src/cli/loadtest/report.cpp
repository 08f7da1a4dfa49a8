#include "cli/loadtest/report.h"

#include <fmt/core.h>

#include <cmath>

#include "base/json.h"
#include "base/text.h"

namespace parlor::loadtest {
namespace {

constexpr double saturated_share = 0.8;
constexpr std::array<std::pair<std::string_view, double>, 5> quantiles{
    {{"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"p99.9", 0.999}, {"max", 1}}};

const char* name_of(Measure measure) { return boost::describe::enum_to_string(measure, ""); }

std::string list_of(std::string_view title, const IncidentsByCode& by_code) {
  std::string text = fmt::format("\n{}:{}\n", title, by_code.empty() ? " none" : "");
  for (const auto& [code, incidents] : by_code) {
    constexpr std::size_t longest_code = 64;
    text += fmt::format("  {:>8}  {}: {}\n", incidents.count, is_label(code, longest_code) ? code : quote(code),
                        quote(incidents.first_message));
  }
  return text;
}

void write_counts(Writer& out, const IncidentsByCode& by_code) {
  out.map(by_code.size());
  for (const auto& [code, incidents] : by_code) out.text(code).integer(incidents.count);
}

}  // namespace

std::string progress_line(const Stats& stats, int second, int players) {
  std::string line = fmt::format("{:>4} s  {}/{} seated", second, stats.seated, players);
  for (const auto& [measure, times] : stats.recent)
    line += fmt::format("  {} {}/s p99 {:.1f} ms", name_of(measure), times.count(), times.quantile_ms(0.99));
  return line + fmt::format("  errors {}\n", stats.error_count());
}

std::string as_table(const Report& report) {
  std::string text = fmt::format("\n{}: {} of {} players seated after {:.1f} s; {} matches finished\n\n", report.game,
                                 report.seated, report.players, report.seconds, report.stats.matches);
  text += fmt::format("{:<10}{:>10}{:>10}", "ms", "count", "a second");
  for (const auto& [name, share] : quantiles) text += fmt::format("{:>9}", name);
  for (const auto& [measure, times] : report.stats.timings) {
    const double rate = static_cast<double>(times.count()) / report.seconds;
    text += fmt::format("\n{:<10}{:>10}{:>10}", name_of(measure), times.count(),
                        measure == Measure::join ? "" : fmt::format("{:.1f}", rate));
    for (const auto& [name, share] : quantiles) text += fmt::format("{:>9.2f}", times.quantile_ms(share));
  }
  text += "\n" + list_of("Refused by the game", report.stats.refusals) + list_of("Errors", report.stats.errors);
  if (report.cpu_share > saturated_share) {
    text += fmt::format(
        "\nThe load test itself took {:.0f}% of its one core, so these times include its own delays. Share the "
        "players among several.\n",
        report.cpu_share * 100);
  }
  return text;
}

std::string as_json(const Report& report) {
  std::string encoded;
  Writer out(encoded);
  out.map(9).text("game").text(report.game).text("players").integer(report.players);
  out.text("seated").integer(report.seated).text("seconds").real(report.seconds);
  out.text("matches").integer(report.stats.matches).text("cpu_share").real(std::round(report.cpu_share * 100) / 100);
  out.text("ms").map(report.stats.timings.size());
  for (const auto& [measure, times] : report.stats.timings) {
    out.text(name_of(measure)).map(1 + quantiles.size()).text("count").integer(times.count());
    for (const auto& [name, share] : quantiles) out.text(name).real(times.quantile_ms(share));
  }
  write_counts(out.text("refusals"), report.stats.refusals);
  write_counts(out.text("errors"), report.stats.errors);
  return to_json(Node(encoded)) + "\n";
}

}  // namespace parlor::loadtest
