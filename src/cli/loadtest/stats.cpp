#include "cli/loadtest/stats.h"

#include <cmath>

namespace parlor::loadtest {
namespace {

constexpr double bucket_growth = 1.01;  // Bucket N ends at this to the power of N, in microseconds.
constexpr std::size_t max_codes = 100;  // A game may invent any number of codes.

void count_in(IncidentsByCode& incidents, const Refusal& refusal) {
  const bool has_room = incidents.size() < max_codes || incidents.contains(refusal.code);
  ++incidents.try_emplace(has_room ? refusal.code : "other", Incidents{0, refusal.message}).first->second.count;
}

}  // namespace

void Histogram::add(Clock::duration duration) {
  const double microseconds = std::max(std::chrono::duration<double, std::micro>(duration).count(), 1.0);
  const auto bucket = static_cast<std::size_t>(std::ceil(std::log(microseconds) / std::log(bucket_growth)));
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
  ++buckets_[bucket];
  ++count_;
}

double Histogram::quantile_ms(double share) const {
  const auto rank = static_cast<std::int64_t>(std::ceil(share * static_cast<double>(count_)));
  int bucket = -1;
  for (std::int64_t seen = 0; seen < rank;) seen += buckets_[++bucket];
  return std::round(std::pow(bucket_growth, bucket)) / 1000;
}

void Stats::time(Measure measure, Clock::duration duration) {
  recent[measure].add(duration);
  if (measuring || measure == Measure::join) timings[measure].add(duration);
}

void Stats::refused(const Refusal& refusal) {
  if (measuring) count_in(refusals, refusal);
}

void Stats::failed(const Refusal& error) { count_in(errors, error); }

std::int64_t Stats::error_count() const {
  std::int64_t count = 0;
  for (const auto& [code, incidents] : errors) count += incidents.count;
  return count;
}

}  // namespace parlor::loadtest
