#pragma once

#include <algorithm>

#include "match/input.h"

namespace parlor::admin {

inline constexpr std::size_t max_rows = 100;

struct Search {
  std::string search{};

  /// Only ASCII letters are folded, since this runs on a loop, for every name that it has.
  bool is_in(std::string_view text) const {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : +letter; };
    return search.empty() || !std::ranges::search(text, search, {}, lower, lower).empty();
  }
  bool is_in(const Player& who) const { return is_in(who.name) || is_in(who.player); }
};
PARLOR_FIELDS(Search, search)

/// Returns `{NAME: [ROW, ...], "more": BOOL}`. One row above the limit shows that there are more.
template <class Row>
Data page_of(std::string_view name, std::vector<Row> rows) {
  const bool more = rows.size() > max_rows;
  if (more) rows.resize(max_rows);
  std::string page;
  Writer(page).map(2).text(name).value(encode(rows).node()).text("more").boolean(more);
  return Data(std::move(page));
}

/// Returns the rows of all loops, in an order that does not change from one request to the next.
template <class Row, class Order>
std::vector<Row> merged(std::vector<std::vector<Row>> answers, Order order) {
  std::vector<Row> all;
  for (std::vector<Row>& rows : answers) std::ranges::move(rows, std::back_inserter(all));
  std::ranges::sort(all, {}, order);
  return all;
}

}  // namespace parlor::admin
