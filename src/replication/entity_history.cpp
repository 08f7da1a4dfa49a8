#include "replication/entity_history.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>

#include "base/compact_patch.h"

namespace parlor::replication {

void EntityHistory::add(Node value, std::uint64_t since) {
  if (earlier_.size() < max_values) earlier_.emplace_back();
  std::ranges::rotate(earlier_, earlier_.end() - 1);  // The oldest value's memory is used again.
  earlier_.front().since = since;
  earlier_.front().value = value.encoded();
  for (Earlier& earlier : earlier_) earlier.change.clear();
}

std::string_view EntityHistory::change(EntityId id, const Type& type, std::uint64_t base, Node value) {
  const auto oldest = std::ranges::find_if(earlier_, [base](const Earlier& earlier) { return earlier.since <= base; });
  if (oldest == earlier_.end()) return {};
  if (!oldest->change.empty()) return oldest->change;

  boost::container::static_vector<Node, max_values> values;
  for (auto earlier = earlier_.begin(); earlier <= oldest; ++earlier) values.emplace_back(earlier->value);
  const std::string patch = cumulative_diff(type, {values.data(), values.size()}, value);
  if (!patch.empty()) write_compact_entry(oldest->change, id, CompactAction::change, patch);
  return oldest->change;
}

}  // namespace parlor::replication
