#include "script/csharp/outline.h"

#include "script/csharp/declared_type.h"

namespace parlor {
PARLOR_FIELDS(Info, seats, min_seats, teams, late_join, drop_in, endless, secrets, signals, bots_cover, turn_ms,
              tick_rate, max_lag, sight)
}  // namespace parlor

namespace parlor::script::csharp {

std::optional<Outline> read_outline(const Assembly& assembly) {
  const Data result = assembly.handle.call(Operation::outline, {});
  const Node declared = result.node();
  if (declared.kind() == Kind::null) return std::nullopt;

  const auto has = [&](const char* key) { return declared.find(key).value().boolean(); };
  const auto type = [&](const char* key) -> std::optional<Type> {
    const Node json = declared.find(key).value();
    if (json.kind() == Kind::null) return std::nullopt;
    return declared_type(json.text());
  };
  Outline outline{
      .info = decode<Info>(declared.find("settings").value()),
      .schema = {type("options").value(), type("view").value(), type("command"), type("event"), type("control"),
                 type("entity"), type("character"), type("creation")},
      .has_turns = has("has_turns"),
      .has_bot = has("has_bot"),
      .has_on_clock = has("has_on_clock"),
      .has_upgrade = has("has_upgrade"),
      .has_one_view = has("has_one_view"),
  };
  outline.info.name = assembly.name;
  return outline;
}

}  // namespace parlor::script::csharp
