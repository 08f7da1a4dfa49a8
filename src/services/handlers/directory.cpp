#include "services/handlers/directory.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/spelling.h"
#include "base/text.h"

namespace parlor::services::handlers {
namespace {

template <class Map, class Key>
const typename Map::mapped_type* entry_in(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace

bool Directory::is_reserved(std::string_view route) {
  constexpr std::array<std::string_view, 10> reserved{"room", "queue",       "auth",      "player", "match",
                                                      "save", "leaderboard", "character", "world",  "game"};
  return std::ranges::find(reserved, module_of(route)) != reserved.end();
}

void Directory::add(const Routes& routes) {
  for (const Routes::CallRoute& route : routes.calls) add_call(route.name, route.handler);
  for (const Routes::MessageRoute& route : routes.messages) add_message(route);
  for (const std::string& dialect : routes.framing_alone)
    dialects_[std::string(framing_of(dialect).dialect)].framing_alone = true;
  tables_.insert(tables_.end(), routes.tables.begin(), routes.tables.end());
}

void Directory::add_call(const std::string& name, const Routes::CallHandler& handler) {
  if (name.find('.') == std::string::npos) throw BadValue("the route " + quote(name) + " is not module.action");
  if (is_reserved(name)) throw BadValue("the route " + quote(name) + " is Parlor's own, or in one of its modules");
  if (!calls_.emplace(name, handler).second) throw BadValue("the route " + quote(name) + " is registered twice");
  modules_.emplace(module_of(name));
}

void Directory::add_message(const Routes::MessageRoute& route) {
  const Framing& framing = framing_of(route.dialect);
  const std::string what = route.code ? "the code " + text_of(*route.code) : "the fallback";
  if (!dialects_[route.dialect].handlers.emplace(route.code, route.handler).second)
    throw BadValue(fmt::format("{} of the {} dialect is registered twice", what, route.dialect));
  if (route.code && route.code->module.has_value() != framing.has_modules) {
    throw BadValue(fmt::format("{} does not fit {}, whose codes are {}", what, route.dialect,
                               framing.has_modules ? "a module and a type" : "one number"));
  }
}

const Framing& Directory::framing_of(const std::string& dialect) const {
  std::vector<std::string> known;
  for (const Framing* framing : framings_) {
    if (framing->dialect == dialect) return *framing;
    known.emplace_back(framing->dialect);
  }
  throw BadValue(fmt::format("messages are for one of {}, not {}{}", fmt::join(known, ", "), quote(dialect),
                             did_you_mean(dialect, known)));
}

const Routes::CallHandler* Directory::call(std::string_view name) const { return entry_in(calls_, name); }

const Directory::Dialect* Directory::dialect(std::string_view name) const { return entry_in(dialects_, name); }

const Routes::MessageHandler* Directory::Dialect::handler(const std::optional<MessageCode>& code) const {
  return entry_in(handlers, code);
}

std::string text_of(MessageCode code) {
  return (code.module ? std::to_string(*code.module) + "." : "") + std::to_string(code.number);
}

}  // namespace parlor::services::handlers
