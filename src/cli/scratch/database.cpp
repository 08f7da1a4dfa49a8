#include "cli/scratch/database.h"

#include <boost/algorithm/string/erase.hpp>

#include "host/service_list.h"
#include "services/handlers/own_tables.h"
#include "store/connect.h"

namespace parlor::scratch {
namespace {

constexpr std::string_view in_memory = ":memory:";

}  // namespace

std::unique_ptr<store::Sql> make_database(const std::vector<std::string>& tables) {
  std::unique_ptr<store::Sql> sql = store::connect_sqlite(in_memory, store::Access::write);
  host::schema().migrate(*sql);
  services::handlers::set_up_tables(*sql, tables);
  return sql;
}

void add_tables(store::Sql& sql, const std::vector<script::HandlerPlan::Table>& tables) {
  for (const auto& [statement, place] : tables) {
    try {
      services::handlers::set_up_tables(sql, {statement});
    } catch (const BadValue& error) {
      throw BadValue(place + ": " + without_database_name(error.what()));
    }
  }
}

std::string without_database_name(std::string text) {
  boost::erase_all(text, std::string(in_memory) + ": ");
  return text;
}

}  // namespace parlor::scratch
