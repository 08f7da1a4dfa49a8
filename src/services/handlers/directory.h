#pragma once

#include <map>
#include <set>

#include "services/handlers/framing.h"

namespace parlor::services::handlers {

/// An author's handlers, by what they take.
class Directory {
 public:
  struct Dialect {
    std::map<std::optional<MessageCode>, Routes::MessageHandler> handlers;  // The fallback has no code.
    bool framing_alone = false;

    const Routes::MessageHandler* handler(const std::optional<MessageCode>& code) const;
  };

  Directory() = default;
  /// Handlers may take the messages of these dialects.
  explicit Directory(std::vector<const Framing*> framings) : framings_(std::move(framings)) {}

  /// Throws BadValue, which names what is wrong or is there twice.
  void add(const Routes& routes);

  const Routes::CallHandler* call(std::string_view name) const;
  bool has_module_of(std::string_view route) const { return modules_.contains(module_of(route)); }
  const Dialect* dialect(std::string_view name) const;
  const std::vector<std::string>& tables() const { return tables_; }

  /// Returns whether the route is in one of the modules that no author may use. That list never grows: a module that
  /// Parlor adds later gives way to an author's module of the same name.
  static bool is_reserved(std::string_view route);

 private:
  static std::string_view module_of(std::string_view route) { return route.substr(0, route.find('.')); }
  void add_call(const std::string& name, const Routes::CallHandler& handler);
  void add_message(const Routes::MessageRoute& route);
  const Framing& framing_of(const std::string& dialect) const;

  std::vector<const Framing*> framings_;
  std::map<std::string, Routes::CallHandler, std::less<>> calls_;
  std::set<std::string, std::less<>> modules_;
  std::map<std::string, Dialect, std::less<>> dialects_;
  std::vector<std::string> tables_;
};

/// Returns "7", or "2.7" with a module.
std::string text_of(MessageCode code);

}  // namespace parlor::services::handlers
