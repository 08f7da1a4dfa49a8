#include "store/engine.h"

#include <fmt/format.h>

namespace parlor::store {

std::string columns_and_values(const Table& table, std::size_t rows) {
  std::vector<std::string_view> columns = table.key;
  columns.insert(columns.end(), table.values.begin(), table.values.end());
  const std::string row = fmt::format("({})", fmt::join(std::vector(columns.size(), '?'), ", "));
  return fmt::format("{} ({}) VALUES {}", table.name, fmt::join(columns, ", "),
                     fmt::join(std::vector(rows, row), ", "));
}

}  // namespace parlor::store
