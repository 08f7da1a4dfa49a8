#include "author/directory.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.h"
#include "base/text.h"

namespace parlor::author {
namespace {

template <class Map, class Key>
const typename Map::mapped_type* entry_in(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace

void Directory::add(const Routes& routes) {
  for (const auto& [name, handler, args, result] : routes.calls) {
    if (name.find('.') == std::string::npos) throw BadValue("the route " + quote(name) + " is not module.action");
    if (!calls_.emplace(name, handler).second) throw BadValue("the route " + quote(name) + " is registered twice");
  }
  for (const auto& [dialect, code, handler] : routes.messages) {
    const std::string what = code ? "the code " + text_of(*code) : "the fallback";
    if (!open_dialect(dialect).handlers.emplace(code, handler).second)
      throw BadValue(fmt::format("{} of the {} dialect is registered twice", what, dialect));
    if (code && code->module.has_value() != (dialect == "arpg"))
      throw BadValue(fmt::format("{} does not fit {}: arpg alone has a module and a type", what, dialect));
  }
  for (const std::string& dialect : routes.framing_alone) open_dialect(dialect).framing_alone = true;
  tables_.insert(tables_.end(), routes.tables.begin(), routes.tables.end());
}

Directory::Dialect& Directory::open_dialect(const std::string& name) {
  const std::vector<std::string> known{"landlord", "jungle", "arpg", "unet"};
  if (std::ranges::count(known, name) > 0) return dialects_[name];
  throw BadValue("messages are for landlord, jungle, arpg or unet, not " + quote(name) + did_you_mean(name, known));
}

const Routes::CallHandler* Directory::call(std::string_view name) const { return entry_in(calls_, name); }

const Directory::Dialect* Directory::dialect(std::string_view name) const { return entry_in(dialects_, name); }

const Routes::MessageHandler* Directory::Dialect::handler(const std::optional<MessageCode>& code) const {
  return entry_in(handlers, code);
}

std::string text_of(MessageCode code) {
  return (code.module ? std::to_string(*code.module) + "." : "") + std::to_string(code.number);
}

}  // namespace parlor::author
