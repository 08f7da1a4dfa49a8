#pragma once

#include "services/auth/authenticator.h"
#include "services/characters/characters.h"
#include "services/handlers/handlers.h"
#include "services/members/members.h"

namespace parlor::dialects {

/// The services that dialects call. They are the same that the native protocol's routes go to.
struct Services {
  explicit Services(services::Registry& registry)
      : auth(registry.shared<services::auth::Authenticator>()),
        lobby(registry.shared<services::lobby::Lobby>()),
        chat(registry.shared<services::members::Chat>()),
        characters(registry.shared<services::characters::Characters>()),
        handlers(registry.shared<services::handlers::Handlers>()) {}

  services::auth::Authenticator& auth;
  services::lobby::Lobby& lobby;
  services::members::Chat& chat;
  services::characters::Characters& characters;
  services::handlers::Handlers& handlers;
};

/// What a dialect's link works with.
struct DialectContext {
  services::LoopContext& loop;
  Services services;
};

}  // namespace parlor::dialects
