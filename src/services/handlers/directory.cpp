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

template <class Map, class Value>
void add_named(Map& map, std::string_view what, const std::string& name, Value value) {
  constexpr std::size_t max_name_bytes = 200;
  if (name.find('.') == std::string::npos || name.size() > max_name_bytes)
    throw BadValue(fmt::format("the {} {} is not module.action, in at most 200 bytes", what, quote(name)));
  if (!map.emplace(name, std::move(value)).second)
    throw BadValue(fmt::format("the {} {} is registered twice", what, quote(name)));
}

template <class Hook, class Given>
void set_hook(Hook& hook, std::string_view what, const std::string& game, const Given& given) {
  if (hook) throw BadValue(fmt::format("{} of {} is registered twice", what, quote(game)));
  hook = given;
}

}  // namespace

bool Directory::is_reserved(std::string_view route) {
  constexpr std::array<std::string_view, 10> reserved{"room", "queue",       "auth",      "player", "match",
                                                      "save", "leaderboard", "character", "world",  "game"};
  return std::ranges::find(reserved, module_of(route)) != reserved.end();
}

void Directory::add(const Routes& routes) {
  for (const Routes::CallRoute& route : routes.calls) add_call(route.name, route.handler);
  for (const Routes::CallRoute& route : routes.admin_calls)
    add_named(admin_calls_, "admin route", route.name, route.handler);
  for (const auto& [name, handler] : routes.replies) add_named(replies_, "reply handler", name, handler);
  for (const Routes::Job& job : routes.jobs) add_job(job);
  add_hooks(routes);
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

void Directory::add_hooks(const Routes& routes) {
  for (const Routes::EnterHook& hook : routes.enter_hooks)
    set_hook(hooks_[hook.game].enter, "on_enter", hook.game, hook);
  for (const auto& [game, handler] : routes.exit_hooks) set_hook(hooks_[game].exit, "on_exit", game, handler);
  for (const auto& [game, handler] : routes.result_hooks) set_hook(hooks_[game].result, "on_result", game, handler);
}

void Directory::add_job(const Routes::Job& job) {
  std::optional<Schedule> schedule;
  try {
    schedule.emplace(job.schedule);
  } catch (const BadValue& error) {
    throw BadValue(fmt::format("the job {}: {}", quote(job.name), error.what()));
  }
  add_named(jobs_, "job", job.name, Job{*schedule, job.handler});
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

const Routes::CallHandler* Directory::admin_call(std::string_view name) const { return entry_in(admin_calls_, name); }

const Routes::ReplyHandler* Directory::reply(std::string_view name) const { return entry_in(replies_, name); }

const Directory::Hooks* Directory::hooks_of(std::string_view game) const { return entry_in(hooks_, game); }

const Directory::Dialect* Directory::dialect(std::string_view name) const { return entry_in(dialects_, name); }

const Routes::MessageHandler* Directory::Dialect::handler(const std::optional<MessageCode>& code) const {
  return entry_in(handlers, code);
}

std::string text_of(MessageCode code) {
  return (code.module ? std::to_string(*code.module) + "." : "") + std::to_string(code.number);
}

}  // namespace parlor::services::handlers
