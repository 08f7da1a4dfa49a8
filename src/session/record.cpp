#include "session/record.h"

namespace parlor::session {

store::Receipt Record::receipt() const {
  return {static_cast<std::int64_t>(token.id), identity ? identity->account : std::nullopt, encode(*this)};
}

Data outcomes_to_store(const Backlog& backlog) {
  // The record is rewritten with every move, so it has to stay small.
  constexpr std::size_t max_count = 64;
  constexpr std::size_t max_bytes = 4096;
  constexpr std::size_t max_bytes_each = 1024;
  std::string& items = detail::scratch_buffer();
  std::size_t count = 0;
  const auto& entries = backlog.entries();
  for (auto entry = entries.rbegin(); entry != entries.rend() && count < max_count && items.size() < max_bytes;
       ++entry) {
    const auto* reply = std::get_if<Reply>(&entry->message);
    if (!reply || reply->outcome.secret || reply->outcome.data.size() > max_bytes_each) continue;
    Writer(items).integer(reply->call).boolean(reply->outcome.refused).value(reply->outcome.data.node());
    ++count;
  }
  std::string list;
  Writer(list).list(3 * count);
  list += items;
  return Data(std::move(list));
}

std::vector<Reply> stored_replies(const Record& record, Node last_outcome) {
  std::vector<Reply> replies;
  if (last_outcome.kind() != Kind::null) replies.push_back({record.last_call, decode<Outcome>(last_outcome)});
  for (Cursor items = record.outcomes.node().items(); items;) {
    replies.push_back({items.next().integer(), {.refused = items.next().boolean(), .data = Data(items.next())}});
  }
  return {replies.rbegin(), replies.rend()};
}

}  // namespace parlor::session
