#pragma once

#include "script/handler_plan.h"
#include "store/sql.h"

namespace parlor::scratch {

/// Returns a database in memory, with Parlor's tables and these.
std::unique_ptr<store::Sql> make_database(const std::vector<std::string>& tables);

/// Throws BadValue with the file and line of a statement that fails.
void add_tables(store::Sql& sql, const std::vector<script::HandlerPlan::Table>& tables);

/// Returns the text without the name that SQLite gives a database in memory.
std::string without_database_name(std::string text);

}  // namespace parlor::scratch
