#include "script/routes/context.h"

#include <charconv>

#include "script/library/capabilities.h"
#include "script/routes/http.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

bool has_function(lua_State* lua, int index, const char* name) {
  if (!lua_istable(lua, index)) return false;
  const bool found = lua_getfield(lua, index, name) == LUA_TFUNCTION;
  lua_pop(lua, 1);
  return found;
}

Context& context_of(lua_State* lua) {
  // No function of the context takes the context, or its wallet, as its first argument.
  if (has_function(lua, 1, "push_all") || has_function(lua, 1, "add"))
    throw BadValue("call the context's functions with a dot, not a colon");
  return *capabilities_of(lua).context;
}

Context::Owner owner_at(lua_State* lua, int index) {
  return lua_isnoneornil(lua, index) ? Context::Owner() : text_at(lua, index);
}

DialectMessage message_at(lua_State* lua, int index) {
  return {code_at(lua, index), lua_isnoneornil(lua, index + 1) ? "" : std::string(text_at(lua, index + 1))};
}

int context_load(lua_State* lua) {
  Context& context = context_of(lua);
  push_value(lua, context.load_data(text_at(lua, 1), owner_at(lua, 2)).node());
  return 1;
}

int context_store(lua_State* lua) {
  Context& context = context_of(lua);
  context.store_data(text_at(lua, 1), value_or_null_at(lua, 2, "record"), owner_at(lua, 3));
  return 0;
}

int context_sql(lua_State* lua) {
  Context& context = context_of(lua);
  std::vector<Data> values;
  for (int index = 2; index <= lua_gettop(lua); ++index) values.push_back(value_or_null_at(lua, index, "value"));
  const Context::SqlResult result = context.run_sql(text_at(lua, 1), values);
  push_value(lua, result.rows.node());
  lua_pushinteger(lua, result.changes);
  return 2;
}

int context_wallet_add(lua_State* lua) {
  Context& context = context_of(lua);
  int is_whole = 0;
  const lua_Integer amount = lua_tointegerx(lua, 2, &is_whole);
  if (lua_type(lua, 2) != LUA_TNUMBER || is_whole == 0)
    throw BadValue("an amount is a whole number; divide with //, or use math.floor");
  const std::string_view reason = lua_isnoneornil(lua, 3) ? "" : text_at(lua, 3);
  push_value(lua, encode(context.add_to_wallet(text_at(lua, 1), amount, reason, owner_at(lua, 4))).node());
  return 1;
}

int context_wallet_get(lua_State* lua) {
  Context& context = context_of(lua);
  lua_pushinteger(lua, context.balance(text_at(lua, 1), owner_at(lua, 2)));
  return 1;
}

int context_request(lua_State* lua) {
  Context& context = context_of(lua);
  context.request(request_at(lua, 1, capabilities_of(lua).module));
  return 0;
}

int context_secret(lua_State* lua) {
  Context& context = context_of(lua);
  push_text(lua, context.secret(text_at(lua, 1)));
  return 1;
}

int context_push(lua_State* lua) {
  Context& context = context_of(lua);
  std::vector<std::string> players = lua_istable(lua, 1)
                                         ? decode<std::vector<std::string>>(value_at(lua, 1, "players").node())
                                         : std::vector{std::string(text_at(lua, 1))};
  context.push_data(std::move(players), text_at(lua, 2), fields_at(lua, 3, "data"));
  return 0;
}

int context_push_all(lua_State* lua) {
  Context& context = context_of(lua);
  context.push_data(std::nullopt, text_at(lua, 1), fields_at(lua, 2, "data"));
  return 0;
}

int context_send(lua_State* lua) {
  Context& context = context_of(lua);
  context.send(std::string(text_at(lua, 1)), message_at(lua, 2));
  return 0;
}

template <void (Context::*send)(const DialectMessage&)>
int context_send_by(lua_State* lua) {
  Context& context = context_of(lua);
  (context.*send)(message_at(lua, 1));
  return 0;
}

void set_text(lua_State* lua, const char* key, std::string_view text) {
  push_text(lua, text);
  lua_setfield(lua, -2, key);
}

}  // namespace

void push_context(lua_State* lua, const Context& context) {
  static constexpr luaL_Reg functions[]{{"load", guarded<context_load>},
                                        {"store", guarded<context_store>},
                                        {"sql", guarded<context_sql>},
                                        {"request", guarded<context_request>},
                                        {"secret", guarded<context_secret>},
                                        {"push", guarded<context_push>},
                                        {"push_all", guarded<context_push_all>},
                                        {"reply", guarded<context_send_by<&Context::reply>>},
                                        {"send", guarded<context_send>},
                                        {"send_all", guarded<context_send_by<&Context::send_all>>},
                                        {"send_others", guarded<context_send_by<&Context::send_others>>},
                                        {}};
  static constexpr luaL_Reg wallet[]{{"add", guarded<context_wallet_add>}, {"get", guarded<context_wallet_get>}, {}};
  lua_createtable(lua, 0, 18);
  luaL_setfuncs(lua, functions, 0);
  lua_createtable(lua, 0, 2);
  luaL_setfuncs(lua, wallet, 0);
  lua_setfield(lua, -2, "wallet");
  if (const Sender& sender = context.sender(); !sender.player.empty()) {
    set_text(lua, "player", sender.player);
    set_text(lua, "name", sender.name);
    lua_pushboolean(lua, sender.guest);
    lua_setfield(lua, -2, "guest");
    lua_pushboolean(lua, sender.bot);
    lua_setfield(lua, -2, "bot");
  }
  set_text(lua, "everyone", Context::everyone);
  lua_pushinteger(lua, context.now());
  lua_setfield(lua, -2, "now");
}

void push_message(lua_State* lua, const DialectMessage& message) {
  const auto [module, number] = message.code;
  lua_createtable(lua, 0, 2);
  if (module) {
    lua_pushfstring(lua, "%d.%d", *module, number);
  } else {
    lua_pushinteger(lua, number);
  }
  lua_setfield(lua, -2, "code");
  set_text(lua, "text", message.text);
}

MessageCode code_at(lua_State* lua, int index) {
  const auto refuse = [] { return BadValue(R"(a code is a whole number, or for arpg "module.type" in quotes)"); };
  const auto number_in = [&](std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) throw refuse();
    return number;
  };
  if (lua_isinteger(lua, index)) return number_in(std::to_string(lua_tointeger(lua, index)));
  const std::string_view text = lua_type(lua, index) == LUA_TSTRING ? text_at(lua, index) : "";
  const std::size_t dot = text.find('.');
  if (dot == std::string_view::npos) throw refuse();
  return {number_in(text.substr(0, dot)), number_in(text.substr(dot + 1))};
}

Data fields_at(lua_State* lua, int index, std::string_view name) {
  const Data value = value_or_null_at(lua, index, name);
  return value == Data() || value == encode(std::vector<int>()) ? encode(std::monostate()) : value;
}

}  // namespace parlor::script
