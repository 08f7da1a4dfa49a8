#include "replication/entity_history.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>

#include "base/compact_patch.h"

namespace parlor::replication {

void EntityHistory::add(Node value, std::uint64_t since) {
  if (earlier_.size() < max_values) earlier_.emplace_back();
  std::ranges::rotate(earlier_, earlier_.end() - 1);  // The oldest value's memory is used again.
  std::shift_right(since_.begin(), since_.end(), 1);
  since_.front() = since;
  earlier_.front().value = value.encoded();
  for (Earlier& earlier : earlier_) earlier.change.clear();
}

std::string_view EntityHistory::change(EntityId id, const Type& type, std::uint64_t base, Node value) {
  std::ptrdiff_t newer = 0;  // A count has no branch for the processor to guess wrongly.
  for (const std::uint64_t since : since_) newer += since > base ? 1 : 0;
  if (newer >= std::ssize(earlier_)) return {};
  const auto oldest = earlier_.begin() + newer;
  if (!oldest->change.empty()) return oldest->change;

  boost::container::static_vector<Node, max_values> values;
  for (auto earlier = earlier_.begin(); earlier <= oldest; ++earlier) values.emplace_back(earlier->value);
  const std::string patch = cumulative_diff(type, {values.data(), values.size()}, value);
  if (!patch.empty()) write_compact_entry(oldest->change, id, CompactAction::change, patch);
  return oldest->change;
}

}  // namespace parlor::replication
