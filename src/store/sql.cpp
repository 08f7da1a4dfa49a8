#include "store/sql.h"

#include <boost/crc.hpp>

#include "base/text.h"

namespace parlor::store {

Param Param::of(Node node) {
  switch (node.kind()) {
    case Kind::null: return std::optional<std::int64_t>();
    case Kind::boolean: return std::int64_t{node.boolean()};
    case Kind::integer: return node.integer();
    case Kind::real: return Real{node.number()};
    case Kind::text: return node.text();
    case Kind::bytes: return Blob{node.bytes()};
    default: throw BadValue("a value in SQL is a number, a text, a truth or null");
  }
}

std::optional<std::int64_t> Sql::number(std::string_view statement, Params params) {
  std::optional<std::int64_t> found;
  each(statement, params, [&](const Row& row) { found = row.integer(0); });
  return found;
}

std::vector<std::int64_t> Sql::numbers(std::string_view statement, Params params) {
  std::vector<std::int64_t> found;
  each(statement, params, [&](const Row& row) { found.push_back(row.integer(0)); });
  return found;
}

std::vector<std::string> Sql::texts(std::string_view statement, Params params) {
  std::vector<std::string> found;
  each(statement, params, [&](const Row& row) { found.push_back(row.text(0)); });
  return found;
}

void Sql::upsert(const Table& table, Params row) {
  std::string& statement = upserts_[&table];
  if (statement.empty()) statement = engine().upsert(table, 1);
  run(statement, row);
}

/// Names share a fixed number of rows, so that the table of locks needs no cleaning.
void Sql::lock_row(std::int64_t group, std::string_view name, LockMode mode) {
  constexpr std::int64_t lock_rows = 1 << 16;
  const std::string_view statement = engine().lock_statement(mode);
  if (statement.empty()) return;
  boost::crc_32_type crc;
  crc.process_bytes(name.data(), name.size());
  run(statement, {group * lock_rows + crc.checksum() % lock_rows});
}

void write_text_or_bytes(Writer& out, std::string_view value) {
  if (is_utf8(value)) {
    out.text(value);
  } else {
    out.bytes(value);
  }
}

const char* statement_for(Savepoint step) {
  if (step == Savepoint::set) return "SAVEPOINT attempt";
  return step == Savepoint::undo ? "ROLLBACK TO SAVEPOINT attempt" : "RELEASE SAVEPOINT attempt";
}

}  // namespace parlor::store
