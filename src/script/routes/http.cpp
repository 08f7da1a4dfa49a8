#include "script/routes/http.h"

#include "script/game/outline.h"
#include "script/sandbox/mistake.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

/// A script's string is bytes if it is not UTF-8.
std::string string_in(Node value) { return std::string(value.kind() == Kind::bytes ? value.bytes() : value.text()); }

std::vector<HttpHeader> headers_in(Node table) {
  std::vector<HttpHeader> headers;
  if (table.kind() == Kind::list && !table.items()) return headers;
  for (Cursor entries = table.entries(); entries;) {
    const std::string name(entries.next().text());
    const Node value = entries.next();
    headers.push_back({name, value.kind() == Kind::integer ? std::to_string(value.integer()) : string_in(value)});
  }
  return headers;
}

/// A script cannot tell an empty map from an empty list, and a whole body is far more often a map.
Data json_in(Node value) {
  return value.kind() == Kind::list && !value.items() ? encode(std::monostate()) : Data(value);
}

}  // namespace

HttpRequest request_at(lua_State* lua, int index, std::string_view module) {
  if (!lua_istable(lua, index)) throw BadValue("a request is a table with a url");
  lua_pushvalue(lua, index);
  known_keys(lua, "body data headers json method on_reply url");
  const Data table = value_at(lua, -1, "request");
  lua_pop(lua, 1);
  if (table.node().kind() != Kind::map || !table.node().find("url")) throw BadValue("a request needs a url");

  HttpRequest request;
  const auto read = [&](const char* key, const auto& take) {
    if (const std::optional<Node> value = table.node().find(key)) under(key, [&] { take(*value); });
  };
  read("url", [&](Node value) { request.url = value.text(); });
  read("method", [&](Node value) { request.method = value.text(); });
  read("headers", [&](Node value) { request.headers = headers_in(value); });
  read("body", [&](Node value) { request.body = string_in(value); });
  read("json", [&](Node value) { request.json = json_in(value); });
  read("on_reply", [&](Node value) { request.on_reply = std::string(module) + "." + std::string(value.text()); });
  read("data", [&](Node value) { request.data = Data(value); });
  return request;
}

void push_reply(lua_State* lua, const HttpReply& reply) {
  lua_createtable(lua, 0, 5);
  lua_pushinteger(lua, reply.status);
  lua_setfield(lua, -2, "status");
  if (!reply.error.empty()) {
    push_text(lua, reply.error);
    lua_setfield(lua, -2, "error");
  }
  push_text(lua, reply.body);
  lua_setfield(lua, -2, "body");
  push_value(lua, reply.json.node());
  lua_setfield(lua, -2, "json");
  push_value(lua, reply.data.node());
  lua_setfield(lua, -2, "data");
}

}  // namespace parlor::script
