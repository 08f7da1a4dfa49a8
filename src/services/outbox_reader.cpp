#include "services/outbox_reader.h"

namespace parlor::services {
namespace {

constexpr Millis round_interval_ms = 250;

}  // namespace

void OutboxReader::wake() {
  if (stopping_) return drain([](bool) {});
  if (!timer_.running()) timer_.start(loop_, std::max<Millis>(next_round_at_ - loop_.now(), 0));
}

void OutboxReader::retry_postponed() {
  db_.run(store::Lane::service, &journal::retry_postponed_announcements, [this](bool /*succeeded*/) { wake(); });
}

void OutboxReader::stop() {
  stopping_ = true;
  if (timer_.running()) wake();
}

void OutboxReader::drain(store::Done then) {
  next_round_.push_back(std::move(then));
  if (this_round_.empty()) begin_round();
}

void OutboxReader::begin_round() {
  timer_.stop();
  this_round_.swap(next_round_);
  take_some();
}

void OutboxReader::take_some() {
  const auto work = [apply = apply_, failed = std::make_shared<std::set<std::int64_t>>()](store::Sql& sql) {
    return journal::take_announcements(sql, *failed, std::bind_front(apply, std::ref(sql)));
  };
  db_.run(store::Lane::service, work, [this](std::optional<bool> has_more) {
    if (has_more.value_or(false)) return take_some();
    const bool is_drained = has_more.has_value();
    next_round_at_ = loop_.now() + round_interval_ms;
    const std::vector<store::Done> waiting = std::exchange(this_round_, {});
    if (!next_round_.empty()) begin_round();
    if (!is_drained && !stopping_) wake();
    for (const store::Done& then : waiting) then(is_drained);
  });
}

}  // namespace parlor::services
