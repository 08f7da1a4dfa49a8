#include "host/content.h"

#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "host/built_in_games.h"
#include "host/dialects.h"
#include "parlor/schema.h"

namespace parlor::host {
namespace {

bool is_query_of(const match::Catalog& games, std::string_view route) {
  const auto game = games.find(route.substr(0, route.find('.')));
  return game != games.end() && std::ranges::any_of(game->second->schema().queries, [&](const Schema::Query& query) {
           return game->first + "." + query.args.tag == route;
         });
}

}  // namespace

/// A compiler gives one line for each error. The lines of a stack trace are indented, and belong to the one before.
void log_not_loaded(std::string_view heading, std::string_view game, std::string_view failure) {
  while (!failure.empty()) {
    std::size_t end = failure.find('\n');
    while (end != std::string_view::npos && failure.substr(end + 1).starts_with(' ')) end = failure.find('\n', end + 1);
    const std::string_view error = failure.substr(0, end);
    log::error({.event = "not_loaded", .game = game, .cause = error}, "{}: {}", heading, quote_failure(error));
    failure.remove_prefix(std::min(error.size() + 1, failure.size()));
  }
}

Content::Content(match::Catalog games, const Routes& routes) : games_(std::move(games)), routes_{{"", routes}} {
  try {
    gather_handlers();
  } catch (const BadValue& error) {
    throw SetupError(error.what());
  }
}

void Content::gather_handlers() {
  handlers_ = empty_directory();
  for (const auto& [folder, routes] : routes_) {
    handlers_.add(routes);
    for (const auto& [name, handler, args, result] : routes.calls) {
      if (is_query_of(games_, name))
        throw BadValue("the route " + quote(name) + " is Parlor's own, or in one of its modules");
    }
  }
  for (const auto& [game, hooks] : handlers_.hooks()) {
    if (games_.contains(game) && games_.at(game)->info().is_world())
      throw BadValue(quote(game) + " is a world, whose seats' data are its characters, so it cannot have hooks");
  }
}

void Content::expect_games_for_hooks() const {
  for (const auto& [game, hooks] : handlers_.hooks()) {
    if (!games_.contains(game)) throw SetupError("there are hooks for " + quote(game) + ", but no game of that name");
  }
}

std::vector<RouteDescription> Content::author_routes() const {
  std::vector<RouteDescription> descriptions;
  for (const auto& [folder, routes] : routes_) {
    for (const Routes::CallRoute& call : routes.calls) descriptions.push_back({call.name, call.args, call.result});
  }
  return descriptions;
}

Content Content::with_games(const std::filesystem::path& folder) const {
  Content content = *this;
  const auto found = folder.empty() ? std::vector<std::filesystem::path>() : script::find_games(folder);
  if (found.empty() && !folder.empty())
    log::warning("neither {} nor a folder in it has {}", quote(folder.string()), script::signs_of_a_game);
  for (const std::filesystem::path& path : found) {
    const std::string name = script::game_name(path);
    const auto failure = failure_of([&] { content = content.with_folder(script::read_game(path)); });
    if (failure) throw GameNotLoaded(name, *failure);
    log::info({.event = "loaded", .game = name}, "loaded the {} {}",
              content.games_.contains(name) ? "game" : "routes of", quote(name));
  }
  content.expect_games_for_hooks();
  return content;
}

Content Content::with_folder(const script::GameFolder& folder) const {
  expect_free_name(folder.path, folder.name);
  for (const File& file : folder.files) {
    if (!file.name.ends_with("/routes.lua") && !file.name.ends_with("/game.lua")) continue;
    log::warning(
        "{} is only a module of {}; to serve it, move its folder beside that one, and give --games their parent",
        quote(file.name), quote(folder.name));
  }
  Content content = *this;
  try {
    const script::LoadedFolder loaded = script::load_folder(folder, on_load_ != nullptr);
    if (loaded.rules) content.games_[folder.name] = loaded.rules;
    content.routes_[folder.name] = loaded.routes;
    content.gather_handlers();
    content.sources_[folder.path] = {folder.form, folder.digest()};
    if (on_load_) on_load_(folder, loaded);
  } catch (const BadValue& error) {
    throw SetupError(folder.path.string() + ": " + error.what());  // A script's errors may not name its folder.
  }
  return content;
}

void Content::expect_free_name(const std::filesystem::path& folder, const std::string& name) const {
  if (!games_.contains(name) || routes_.contains(name) || may_replace_built_in(name)) return;
  throw SetupError(folder.string() + ": a built-in game is named " + quote(name) + "; give the folder another name");
}

}  // namespace parlor::host
