#include "script/csharp/outline.h"

#include "script/csharp/declared_type.h"

namespace parlor {
PARLOR_FIELDS(Info, seats, min_seats, teams, late_join, drop_in, endless, secrets, signals, bots_cover, turn_ms,
              tick_rate, max_lag, sight, frame_sync)
}  // namespace parlor

namespace parlor::script::csharp {
namespace {

std::optional<Type> outlined_type(Node declared, const char* key) {
  const Node json = declared.find(key).value();
  if (json.kind() == Kind::null) return std::nullopt;
  return declared_type(json.text());
}

Outline outline_with_frames(const Info& info, Node declared) {
  return {.info = info,
          .schema = {.options = outlined_type(declared, "options").value(),
                     .view = type_of<FrameView>(),
                     .control = outlined_type(declared, "control")},
          .frame_settings = decode<FrameSettings>(declared.find("frame_settings").value())};
}

Outline outline_with_views(const Info& info, Node declared) {
  const auto has = [&](const char* key) { return declared.find(key).value().boolean(); };
  const auto type = [&](const char* key) { return outlined_type(declared, key); };
  return {
      .info = info,
      .schema = {type("options").value(), type("view").value(), type("command"), type("event"), type("control"),
                 type("entity"), type("character"), type("creation")},
      .has_turns = has("has_turns"),
      .has_bot = has("has_bot"),
      .has_on_clock = has("has_on_clock"),
      .has_upgrade = has("has_upgrade"),
      .has_one_view = has("has_one_view"),
  };
}

}  // namespace

std::optional<Outline> read_outline(const Assembly& assembly) {
  const Data result = assembly.handle.call(Operation::outline, {});
  const Node declared = result.node();
  if (declared.kind() == Kind::null) return std::nullopt;
  auto info = decode<Info>(declared.find("settings").value());
  info.name = assembly.name;
  return info.frame_sync ? outline_with_frames(info, declared) : outline_with_views(info, declared);
}

}  // namespace parlor::script::csharp
