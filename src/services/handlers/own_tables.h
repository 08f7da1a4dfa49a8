// An author's own tables. Both functions throw with the cause.
#pragma once

#include "parlor/routes.h"
#include "store/sql.h"

namespace parlor::services::handlers {

/// Runs a query or a change of rows. Any other statement could end the transaction, which others may share.
Context::SqlResult run_statement(store::Sql& sql, std::string_view statement, const std::vector<Data>& values);

/// Runs the statements that this database has not had yet. Call it outside any transaction.
void set_up_tables(store::Sql& sql, const std::vector<std::string>& statements);

}  // namespace parlor::services::handlers
