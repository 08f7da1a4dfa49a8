#include "script/program.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <clocale>
#include <map>

#include "base/spelling.h"
#include "base/typed_file.h"
#include "script/constants.h"
#include "script/library.h"
#include "script/mistake.h"

namespace parlor::script {
namespace {

// These are keys of Lua's registry.
constexpr const char* main_table = "main";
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
    if (!lua_toboolean(lua, -1)) throw ScriptError(file_name + " requires itself, perhaps through another file");
    return;
  }
  lua_getfield(lua, LUA_REGISTRYINDEX, loadable_files);
  const auto* files = static_cast<const Files*>(lua_touserdata(lua, -1));
  if (!files) throw ScriptError("require " + file_name + " at the top of the file, not in a function");
  const auto file = std::ranges::find(*files, file_name, &File::name);
  if (file == files->end()) throw ScriptError(no_such_file(file_name, *files));

  lua_pushboolean(lua, false);
  lua_setfield(lua, modules, file_name.c_str());
  const int status = luaL_loadbufferx(lua, file->text.data(), file->text.size(), ("@" + file_name).c_str(), "t");
  if (status == LUA_ERRSYNTAX)
    throw ScriptError(std::string(text_at(lua, -1)) + advice_on_syntax(text_at(lua, -1), *file));
  if (status != LUA_OK) lua_error(lua);
  lua_call(lua, 0, 1);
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

void load_program(lua_State* lua, const Files& files, const std::string& main_file) {
  push_library(lua);
  add_capabilities(lua);
  lua_pushcfunction(lua, guarded<require_module>);
  lua_setfield(lua, -2, "require");
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  lua_newtable(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, loaded_modules);
  lua_pushlightuserdata(lua, const_cast<Files*>(&files));
  lua_setfield(lua, LUA_REGISTRYINDEX, loadable_files);

  push_module(lua, main_file);
  if (!lua_istable(lua, -1)) throw ScriptError(main_file + " has to end by returning its table");
  lua_setfield(lua, LUA_REGISTRYINDEX, main_table);
  lua_pushnil(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, loadable_files);

  lua_createtable(lua, 3, 0);
  lua_pushglobaltable(lua);
  lua_rawseti(lua, -2, 1);
  lua_getfield(lua, LUA_REGISTRYINDEX, loaded_modules);
  lua_rawseti(lua, -2, 2);
  lua_pushliteral(lua, "");
  luaL_getmetafield(lua, -1, "__index");  // A script can drop the global `string`, but not the methods of strings.
  lua_rawseti(lua, -3, 3);
  lua_pop(lua, 1);
  freeze(lua);
}

/// This does not use luaL_traceback, which writes many lines and needs memory when there may be none.
std::string traceback_of(lua_State* lua) {
  constexpr int max_levels = 16;
  std::string lines;
  lua_Debug frame{};
  for (int level = 0; level < max_levels && lua_getstack(lua, level, &frame); ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline < 0) continue;
    lines.append(lines.empty() ? " at " : ", from ").append(frame.short_src) += ":" + std::to_string(frame.currentline);
  }
  return lines;
}

int run_job(lua_State* lua) {
  const auto& job = *static_cast<const Program::Job*>(lua_touserdata(lua, 1));
  lua_pop(lua, 1);
  job(lua);
  return 0;
}

}  // namespace

struct Program::Source {
  Files files;
  std::string main_file;
};

/// A Sandbox must not be used again once run() has thrown.
class Program::Sandbox {
 public:
  explicit Sandbox(const Source& source) {
    if (!state_) throw std::bad_alloc();
    thread_ = lua_newthread(state_.get());
    Capabilities nothing;
    run("loading", Budget::search, nothing, [&](lua_State* lua) { load_program(lua, source.files, source.main_file); });
  }

  /// The job runs as a coroutine, whose stack is still there after an error, even after one for lack of memory.
  void run(std::string_view name, Budget budget, Capabilities& capabilities, const Job& job) {
    meter_.start(thread_, budget);
    set_capabilities(thread_, capabilities);
    lua_pushcfunction(thread_, guarded<run_job>);
    lua_pushlightuserdata(thread_, const_cast<Job*>(&job));
    int results = 0;
    const int status = lua_resume(thread_, nullptr, 1, &results);
    if (status == LUA_OK) return;
    meter_.note_status(status);
    throw ScriptError(error_text() + " (in " + std::string(name) + traceback_of(thread_) + ")");
  }

 private:
  std::string error_text() const {
    constexpr std::size_t max_error_bytes = 1000;
    if (meter_.exceeded_limit()) return meter_.exceeded_limit();
    if (lua_type(thread_, -1) != LUA_TSTRING) return std::string("error() was given a ") + luaL_typename(thread_, -1);
    return std::string(text_at(thread_, -1).substr(0, max_error_bytes));
  }

  Meter meter_;
  std::unique_ptr<lua_State, decltype(&lua_close)> state_{lua_newstate(Meter::allocate, &meter_), lua_close};
  lua_State* thread_ = nullptr;
};

Program::Program(Files files, std::string main_file)
    : source_(std::make_shared<Source>(Source{std::move(files), std::move(main_file)})) {
  // Lua orders strings, changes their case and reads numbers by the locale.
  if (std::string_view(std::setlocale(LC_ALL, nullptr)) != "C") {  // NOLINT(concurrency-mt-unsafe): it only reads
    throw ScriptError("Lua games need the \"C\" locale, and this program has set another");
  }
}

void Program::run(std::string_view name, Budget budget, Capabilities& capabilities, const Job& job) const {
  thread_local std::map<std::weak_ptr<const Source>, Sandbox, std::owner_less<>> sandboxes;
  auto found = sandboxes.find(source_);
  if (found == sandboxes.end()) {
    std::erase_if(sandboxes, [](const auto& entry) { return entry.first.expired(); });
    found = sandboxes.try_emplace(source_, *source_).first;
  }
  try {
    found->second.run(name, budget, capabilities, [&job](lua_State* lua) {
      lua_getfield(lua, LUA_REGISTRYINDEX, main_table);
      job(lua);
      lua_settop(lua, 0);
      expect_constants_unchanged(lua);
    });
  } catch (...) {
    sandboxes.erase(found);
    throw;
  }
}

void Program::inspect(const Job& job) const {
  const auto& [files, main_file] = *source_;
  std::optional<Mistake> mistake;
  Capabilities nothing;
  run(main_file, Budget::rule, nothing, [&](lua_State* lua) {
    try {
      job(lua);
    } catch (const Mistake& found) {
      mistake = found;
    } catch (const BadValue& error) {
      mistake.emplace("", error.what());
    }
  });
  if (mistake) throw ScriptError(place_of(mistake->path, files, main_file) + ": " + mistake->what());
}

void Program::call(const char* name, Budget budget, Capabilities& capabilities, const Job& job) const {
  run(name, budget, capabilities, [name, &job](lua_State* lua) {
    lua_getfield(lua, 1, name);
    job(lua);
  });
}

}  // namespace parlor::script
