#include "session/backlog.h"

#include <algorithm>

#include "base/assert.h"

namespace parlor::session {
namespace {

std::uint32_t size_of(const Backlog::Message& message) {
  const auto* reply = std::get_if<Reply>(&message);
  const Data& data = reply ? reply->outcome.data : std::get<NoticePtr>(message)->data;
  return static_cast<std::uint32_t>(data.size());
}

}  // namespace

const Backlog::Entry& Backlog::add(Message message) {
  // A quarter is dropped at a time. Otherwise a client that never acknowledges would make each message shift the whole
  // list.
  while (!entries_.empty() && (entries_.size() >= max_entries || bytes_ + size_of(message) > max_bytes)) {
    forget_oldest(entries_.size() / 4 + 1);
  }
  PARLOR_ASSERT(entries_.empty() || entries_.back().seq <= last_ + 1);
  bytes_ += size_of(message);
  return entries_.emplace_back(Entry{++last_, std::move(message)});
}

void Backlog::acknowledge(Seq seen) {
  forget_oldest(std::ranges::upper_bound(entries_, seen, {}, &Entry::seq) - entries_.begin());
  if (entries_.empty()) entries_.shrink_to_fit();
}

void Backlog::forget_oldest(std::size_t count) {
  for (const Entry& entry : std::span(entries_).first(count)) {
    bytes_ -= size_of(entry.message);
    if (unreplayable_ > 0) {
      --unreplayable_;
    } else {
      forgotten_ = entry.seq;
    }
  }
  entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
}

void Backlog::restart_at(std::optional<Seq> seen) {
  last_ = seen.value_or(0);
  forgotten_ = seen ? last_ + 1 : 0;  // A client that misses this welcome must hear of the gap in the next one.
  // The outcomes stay until the client acknowledges something new.
  for (Entry& entry : entries_) entry.seq = last_ + 1;
  unreplayable_ = static_cast<std::uint32_t>(entries_.size());
}

const Outcome* Backlog::outcome_of(CallId call) const {
  for (const Entry& entry : entries_) {
    if (const auto* reply = std::get_if<Reply>(&entry.message); reply && reply->call == call) return &reply->outcome;
  }
  return nullptr;
}

}  // namespace parlor::session
