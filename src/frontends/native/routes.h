#pragma once

#include "frontends/native/messages.h"
#include "services/handlers/handlers.h"

namespace parlor::native {

/// Finds who takes a call or a notify: a service, an author's handler or a game.
class Router {
 public:
  explicit Router(services::Registry& registry)
      : registry_(registry), handlers_(registry.shared<services::handlers::Handlers>()) {}

  /// The session must have begun the call.
  void run_call(const services::Request& request, const Call& call) const;
  Verdict run_notify(const services::Request& request, const Notify& notify) const;

 private:
  const services::Registry& registry_;
  services::handlers::Handlers& handlers_;
};

}  // namespace parlor::native
