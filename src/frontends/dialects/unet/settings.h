#pragma once

#include <map>

#include "parlor/game.h"

namespace parlor::dialects::unet {

enum class Handling { ignore, echo, relay };
PARLOR_ENUM(Handling, ignore, echo, relay)

struct Settings {
  std::string room = "unet";
  std::int64_t string_id = 1;  // This is the message id of StringMsg.
  std::map<std::int64_t, Handling> ids;
  Millis timeout_ms = 3000;
  Millis hello_ms = 0;

  Handling handling_of(std::int64_t id) const {
    if (const auto chosen = ids.find(id); chosen != ids.end()) return chosen->second;
    return id == string_id ? Handling::relay : Handling::ignore;
  }
};

}  // namespace parlor::dialects::unet
