#include "support/lua_table.h"

namespace parlor::test {

std::shared_ptr<const Rules> lua_game(std::string source) {
  return script::lua_rules("scripted", {{"game.lua", std::move(source)}});
}

std::shared_ptr<const Rules> game_that_runs(std::string_view body, std::string_view top) {
  return lua_game(
      "local game = { fields = { commands = { run = {} }, view = { out = 'string' } } } "
      "function game.setup() return {} end function game.view(state) return { out = tostring(state.out) } end " +
      std::string(top) + "\nfunction game.apply(state, seat, command, args) " + std::string(body) +
      " end\nreturn game");
}

std::shared_ptr<const Rules> as_of_format_5(const std::shared_ptr<const Rules>& rules) {
  Files files = rules->files();
  for (File& file : files) file.is_of_format_5 = true;
  return rules->with_files(files);
}

LuaTable::LuaTable(const std::shared_ptr<const Rules>& rules, std::string_view options)
    : table(match::RoomSpec(rules, from_json(options).node()), "r", Random::from_number(1)) {
  const int seats = table.data().seats;
  for (Seat seat = 0; seat < seats; ++seat) take(match::Join{{std::to_string(seat), "Guest"}, {}}, seat);
  for (Seat seat = seats - 1; seat >= 0; --seat) take(match::SetReady{}, seat);
}

match::Effects LuaTable::take(match::Action action, Seat seat) {
  return table.apply({table.data().time, static_cast<MemberId>(seat + 1), std::move(action)});
}

std::string LuaTable::act(std::string_view command, Seat seat) {
  const match::Act action{from_json(command)};
  if (const Verdict refusal = table.check({0, static_cast<MemberId>(seat + 1), action}))
    return refusal->code + ": " + refusal->message;
  effects = take(action, seat);
  return "";
}

std::string output_of(std::string_view body, std::string_view top) {
  LuaTable match(game_that_runs(body, top));
  match.act();
  return std::string(match.table.view(0).node().find("out")->text());
}

std::string error_of(std::string_view body, std::string_view top) {
  return failure_of([&] { output_of(body, top); }).value_or("");
}

}  // namespace parlor::test
