// The names that are taken, by how they look. A scope is a game, for its characters, or `account_names`.
#pragma once

#include "store/sql.h"

namespace parlor::store {

inline constexpr std::string_view account_names{};

/// Whether someone has this name, or one that could be taken for it.
bool is_name_taken(Sql& sql, std::string_view scope, const std::string& name);
void take_name(Sql& sql, std::string_view scope, const std::string& name, std::string_view player);
void free_name(Sql& sql, std::string_view scope, const std::string& name, std::string_view player);

/// For a database from before this table. Its names all stay, even those that look alike.
void add_keys_of_all_names(Sql& sql);

}  // namespace parlor::store
