#include "store/mysql/held_rows.h"

#include <bit>

namespace parlor::store {

void HeldRows::add(const Table& table, Params row) {
  constexpr std::size_t max_rows = 64;
  constexpr std::size_t max_bytes = 256 << 10;  // This is far below the default max_allowed_packet.
  Rows& rows = by_table_.try_emplace(table.name, Rows{&table}).first->second;
  const auto copy = [&rows](std::string_view& bytes) {
    rows.bytes += bytes.size();
    bytes = rows.copies.emplace_back(bytes);
  };
  for (const Param& param : row) {
    auto& value = rows.values.emplace_back(param).value;
    if (auto* text = std::get_if<std::string_view>(&value)) copy(*text);
    if (auto* blob = std::get_if<Blob>(&value)) copy(blob->bytes);
  }
  if (++rows.count == max_rows || rows.bytes >= max_bytes) send(table);
}

/// The rows go in powers of two, so that few statements have to be prepared.
void HeldRows::send(const Table& table) {
  const auto taken = by_table_.extract(table.name);
  if (!taken) return;
  const Rows& rows = taken.mapped();
  const std::size_t columns = rows.values.size() / rows.count;
  for (std::span<const Param> rest = rows.values; !rest.empty();) {
    const std::size_t count = std::bit_floor(rest.size() / columns);
    send_(table, count, rest.first(count * columns));
    rest = rest.subspan(count * columns);
  }
}

void HeldRows::send_all() {
  while (!by_table_.empty()) send(*by_table_.begin()->second.table);
}

}  // namespace parlor::store
