#include "script/sandbox/modules.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/spelling.h"
#include "base/typed_file.h"

namespace parlor::script {
namespace {

// These are keys of Lua's registry.
// This table is keyed by file. An entry is false while its file loads.
constexpr const char* loaded_modules = "modules";
constexpr const char* loadable_files = "files";  // This holds a pointer to the files, until loading is over.

/// Returns the name that `require` takes, such as "cards.deck" for cards/deck.lua.
std::string module_name(std::string file_name) {
  file_name.erase(file_name.rfind('.'));
  std::ranges::replace(file_name, '/', '.');
  return file_name;
}

std::string no_such_file(const std::string& file_name, const Files& files) {
  std::vector<std::string> modules;
  for (const File& file : files) modules.push_back(module_name(file.name));
  return "the game has no file " + file_name + did_you_mean(module_name(file_name), modules);
}

/// Lua shows a character that is not ASCII as the number of its first byte.
std::string advice_on_syntax(std::string_view error_text, const File& file) {
  if (error_text.find("near '<\\") == std::string_view::npos) return "";
  std::size_t line = 0;
  std::from_chars(error_text.data() + error_text.find(':') + 1, error_text.data() + error_text.size(), line);
  const std::string lookalike = lookalike_in(line_of(file.text, line));
  return lookalike.empty() ? "; outside strings and comments, Lua takes only ASCII" : lookalike;
}

/// Pushes what the file returns, running it if that has not been done.
void push_module(lua_State* lua, const std::string& file_name) {
  lua_getfield(lua, LUA_REGISTRYINDEX, loaded_modules);
  const int modules = lua_gettop(lua);
  if (lua_getfield(lua, modules, file_name.c_str()) != LUA_TNIL) {
    if (!lua_toboolean(lua, -1)) throw std::runtime_error(file_name + " requires itself, perhaps through another file");
    return;
  }
  lua_getfield(lua, LUA_REGISTRYINDEX, loadable_files);
  const auto* files = static_cast<const Files*>(lua_touserdata(lua, -1));
  if (!files) throw std::runtime_error("require " + file_name + " at the top of the file, not in a function");
  const auto file = std::ranges::find(*files, file_name, &File::name);
  if (file == files->end()) throw std::runtime_error(no_such_file(file_name, *files));

  lua_pushboolean(lua, false);
  lua_setfield(lua, modules, file_name.c_str());
  const int status = luaL_loadbufferx(lua, file->text.data(), file->text.size(), ("@" + file_name).c_str(), "t");
  if (status == LUA_ERRSYNTAX)
    throw std::runtime_error(std::string(text_at(lua, -1)) + advice_on_syntax(text_at(lua, -1), *file));
  if (status != LUA_OK) lua_error(lua);
  if (!file->is_of_format_5) push_text(lua, module_name(file_name));
  lua_call(lua, file->is_of_format_5 ? 0 : 1, 1);
  if (!lua_toboolean(lua, -1)) lua_pushboolean(lua, true);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, modules, file_name.c_str());
}

int require_module(lua_State* lua) {
  std::string path(text_at(lua, 1));
  for (char& letter : path)
    letter = letter == '.' || letter == '\\' ? '/' : static_cast<char>(std::tolower(letter & 0xff));
  push_module(lua, path + ".lua");
  return 1;
}

}  // namespace

void load_modules(lua_State* lua, const Files& files, const std::vector<std::string>& first_files) {
  lua_register(lua, "require", guarded<require_module>);
  lua_newtable(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, loaded_modules);
  lua_pushlightuserdata(lua, const_cast<Files*>(&files));
  lua_setfield(lua, LUA_REGISTRYINDEX, loadable_files);
  for (const std::string& file : first_files) push_module(lua, file);
  lua_pushnil(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, loadable_files);
}

void push_modules(lua_State* lua) { lua_getfield(lua, LUA_REGISTRYINDEX, loaded_modules); }

}  // namespace parlor::script
