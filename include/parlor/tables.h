// Data tables that a designer edits in a spreadsheet or in Notepad. docs/worlds.md says what they may look like.
// Each function throws BadValue as "FILE:LINE: CAUSE", also for a BadValue that its callback throws.
#pragma once

#include "parlor/game.h"
#include "parlor/schema.h"

namespace parlor {

/// Calls `take` for each line that is not blank, without the spaces at its end.
void read_lines(const Files& files, std::string_view name, const std::function<void(std::string)>& take);

namespace detail {
void read_rows(const Files& files, std::string_view name, const Type& row, std::size_t max_rows,
               const std::function<void(Node)>& take);
}

/// Reads a CSV file that has at least one row, and a column for each field of `Row`. A field is a bool, a whole number,
/// a std::string or an enum, or a std::optional of one of those. Only the cell of an optional field may be empty.
/// `vet(row, rows_above)` may change a row, or refuse it.
template <class Row, class Vet>
std::vector<Row> read_table(const Files& files, std::string_view name, std::size_t max_rows, Vet vet) {
  std::vector<Row> rows;
  detail::read_rows(files, name, type_of<Row>(), max_rows, [&](Node cells) {
    Row row = decode<Row>(cells);
    vet(row, std::as_const(rows));
    rows.push_back(std::move(row));
  });
  return rows;
}

}  // namespace parlor
