#include "services/registry.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.h"

namespace parlor::services {

void Registry::add(std::string_view name, Route route) {
  PARLOR_ASSERT(!routes_.contains(name));
  routes_.emplace(name, std::move(route));
}

void Registry::add(Notify notify) {
  PARLOR_ASSERT(!find_notify(notify.name));
  notifies_.push_back(std::move(notify));
}

void Registry::delete_with_player(std::string_view table) {
  on_delete_player([statement = fmt::format("DELETE FROM {} WHERE player = ?", table)](
                       store::Sql& sql, std::string_view player) { sql.run(statement, {player}); });
}

const Route* Registry::find_route(std::string_view name) const {
  const auto found = routes_.find(name);
  return found == routes_.end() ? nullptr : &found->second;
}

const Notify* Registry::find_notify(std::string_view name) const {
  const auto found = std::ranges::find(notifies_, name, &Notify::name);
  return found == notifies_.end() ? nullptr : &*found;
}

std::vector<RouteDescription> Registry::describe_routes() const {
  std::vector<RouteDescription> descriptions;
  for (const auto& [name, route] : routes_) descriptions.push_back(route.describe(name));
  for (const Notify& notify : notifies_)
    descriptions.push_back(
        {.name = std::string(notify.name), .args = notify.data_type(), .result = {}, .is_notify = true});
  std::ranges::sort(descriptions, {}, &RouteDescription::name);
  return descriptions;
}

void Registry::start_loop(LoopContext& context) const {
  for (const auto& start : on_loop_start_) start(context);
}

/// It waits for a slow handler before it changes any row, so that no room has to wait with it.
void Registry::delete_player(store::Sql& sql, std::string_view player) const {
  lock_player_and_records(sql, player);
  for (const OnPlayer& handler : on_delete_player_) handler(sql, player);
}

bool Registry::keeps_guest(store::Sql& sql, std::string_view guest) const {
  return std::ranges::any_of(reasons_to_keep_guest_, [&](const PlayerTest& test) { return test(sql, guest); });
}

void Registry::rename_player(store::Sql& sql, const Player& renamed) const {
  for (const OnRename& handler : on_rename_) handler(sql, renamed);
}

void Registry::apply(store::Sql& sql, const journal::Announcement& announcement) const {
  for (const auto& handler : on_announcement_) handler(sql, announcement);
}

}  // namespace parlor::services
