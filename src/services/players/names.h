// Names, and which of them are taken. A scope is a game, for its characters, or else `account_names`.
#pragma once

#include "parlor/game.h"
#include "store/sql.h"

namespace parlor::services::players {

inline constexpr std::size_t max_name_characters = 32;
inline constexpr std::string_view account_names{};

/// Removes the spaces that a phone's keyboard leaves at either end.
std::string trimmed(const std::string& name);
Verdict check_name(const std::string& name);

/// Call it before asking whether a name is free, so that two who want it at once take turns.
void lock_name(store::Sql& sql, std::string_view scope, const std::string& name);
/// Returns whether someone has this name, or one that looks like it.
bool is_name_taken(store::Sql& sql, std::string_view scope, const std::string& name);
void take_name(store::Sql& sql, std::string_view scope, const std::string& name, std::string_view player);
void free_name(store::Sql& sql, std::string_view scope, const std::string& name, std::string_view player);

}  // namespace parlor::services::players
