#pragma once

#include "parlor/rules.h"
#include "script/game/outline.h"

namespace parlor::script {

class LuaRules final : public Rules {
 public:
  /// Throws ScriptError.
  LuaRules(std::string name, Files files);
  LuaRules(const LuaRules&) = delete;
  LuaRules& operator=(const LuaRules&) = delete;

  const Declarations& fields() const { return outline_.fields; }

  std::shared_ptr<const Rules> with_files(Files files) const override;
  const Info& info() const override { return outline_.info; }
  Schema schema() const override;
  bool has_turns() const override { return outline_.has("awaits"); }
  bool has_bot() const override { return outline_.has("bot"); }

  Data complete_options(Node given) const override;
  Data vet_control(Node given) const override;
  Data create_character(Node creation) const override;

  SeatRange seats(Node options) const override;
  Data blank_view() const override { return blank(fields().view); }
  std::unique_ptr<Match> start(Node options, Step& step) const override;
  std::unique_ptr<Match> restore(Node saved, Reals reals) const override;
  Data think(Node view, BotTurn& turn) const override;
  std::optional<Data> answer(std::string_view, Node) const override { return {}; }

  bool has_upgrade() const override { return outline_.has("upgrade"); }
  Data upgrade(Node saved, int rules_version) const override;

  /// Reads a command whose name and fields are the two values on top of the stack. Returns it as it is on the wire.
  Data command_on_top(lua_State* lua) const;

 private:
  std::string name_;
  Program program_;
  Outline outline_;
};

}  // namespace parlor::script
