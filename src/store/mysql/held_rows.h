#pragma once

#include <deque>
#include <map>

#include "store/sql.h"

namespace parlor::store {

/// The rows of Sql::upsert() that have not been sent. Many go in one statement, and so share its round trip.
class HeldRows {
 public:
  using Send = std::function<void(const Table& table, std::size_t rows, std::span<const Param> values)>;

  /// `send` may call clear(), if it then throws.
  explicit HeldRows(Send send) : send_(std::move(send)) {}

  void add(const Table& table, Params row);
  void send(const Table& table);
  void send_all();
  void clear() { by_table_.clear(); }

 private:
  struct Rows {
    const Table* table;
    std::size_t count = 0;
    std::size_t bytes = 0;
    std::vector<Param> values{};
    std::deque<std::string> copies{};  // The values point into these.
  };

  Send send_;
  std::map<std::string_view, Rows> by_table_;
};

}  // namespace parlor::store
