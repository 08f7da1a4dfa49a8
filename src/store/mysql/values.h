// How values pass to and from the MariaDB connector.
#pragma once

#include <mysql.h>

#include <charconv>
#include <memory>

#include "base/overloaded.h"
#include "store/sql.h"

namespace parlor::store {

/// Every column is fetched as bytes, which the connector does for numbers too.
class MysqlRow final : public Row {
 public:
  explicit MysqlRow(MYSQL_STMT* statement)
      : statement_(statement), binds_(mysql_stmt_field_count(statement)), cells_(binds_.size()) {
    for (std::size_t column = 0; column < binds_.size(); ++column) {
      binds_[column].buffer_type = MYSQL_TYPE_BLOB;
      binds_[column].length = &cells_[column].size;
      binds_[column].is_null = &cells_[column].is_null;
    }
  }

  bool bind() { return mysql_stmt_bind_result(statement_, binds_.data()) == 0; }

  /// Call it after a fetch, which has filled in only the sizes.
  bool fetch_columns() {
    for (unsigned column = 0; column < binds_.size(); ++column) {
      Cell& cell = cells_[column];
      // The connector rounds a float to the space that it is given, so the size that it reported for one is too small.
      constexpr unsigned long space_for_a_float = 64;
      cell.bytes.resize(std::max(cell.size, space_for_a_float));
      MYSQL_BIND into = binds_[column];
      into.buffer = cell.bytes.data();
      into.buffer_length = cell.bytes.size();
      if (!cell.is_null && mysql_stmt_fetch_column(statement_, &into, column, 0) != 0) return false;
      cell.bytes.resize(cell.is_null ? 0 : cell.size);
    }
    return true;
  }

  std::string_view bytes(int column) const override { return cells_.at(column).bytes; }
  std::int64_t integer(int column) const override {
    std::int64_t number = 0;
    std::from_chars(bytes(column).begin(), bytes(column).end(), number);
    return number;
  }

  Data as_map() const override {
    const std::unique_ptr<MYSQL_RES, void (*)(MYSQL_RES*)> columns(mysql_stmt_result_metadata(statement_),
                                                                   mysql_free_result);
    std::string map;
    Writer out(map);
    out.map(cells_.size());
    for (const auto& [text, size, is_null] : cells_) {
      const MYSQL_FIELD& column = *mysql_fetch_field(columns.get());
      out.text(column.name);
      const auto is_all = [&text](auto& number) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        return error == std::errc() && end == text.data() + text.size();
      };
      const bool is_number = IS_NUM(column.type);
      if (is_null) {
        out.null();
      } else if (std::int64_t whole = 0; is_number && is_all(whole)) {
        out.integer(whole);
      } else if (double real = 0; is_number && is_all(real)) {
        out.real(real);
      } else {
        write_text_or_bytes(out, text);
      }
    }
    return Data(std::move(map));
  }

 private:
  struct Cell {
    std::string bytes;
    unsigned long size = 0;
    my_bool is_null = 0;
  };

  MYSQL_STMT* statement_;
  std::vector<MYSQL_BIND> binds_;
  std::vector<Cell> cells_;
};

inline MYSQL_BIND bind_of(const Param& param) {
  MYSQL_BIND bind{};
  const auto point_at = [&](enum_field_types type, const void* start, std::size_t size) {
    bind.buffer_type = type;
    bind.buffer = const_cast<void*>(size > 0 ? start : "");
    bind.buffer_length = size;
  };
  std::visit(Overloaded{
                 [&](std::monostate) { bind.buffer_type = MYSQL_TYPE_NULL; },
                 [&](const std::int64_t& number) { point_at(MYSQL_TYPE_LONGLONG, &number, sizeof number); },
                 [&](const Real& real) { point_at(MYSQL_TYPE_DOUBLE, &real.number, sizeof real.number); },
                 [&](std::string_view text) { point_at(MYSQL_TYPE_STRING, text.data(), text.size()); },
                 [&](Blob blob) { point_at(MYSQL_TYPE_BLOB, blob.bytes.data(), blob.bytes.size()); },
             },
             param.value);
  return bind;
}

}  // namespace parlor::store
