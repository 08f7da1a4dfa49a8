#include "script/test_script.h"

#include "script/game/outline.h"
#include "script/sandbox/mistake.h"
#include "script/values/records.h"

namespace parlor::script {
namespace {

Files with_file(Files files, const File& added) {
  files.push_back(added);
  return files;
}

/// The game is loaded too, because the state that `reshuffle` is given may have its classes.
std::vector<std::string> first_files(const Files& files, const File& test) {
  if (std::ranges::count(files, "game.lua", &File::name) == 0) return {test.name};
  return {"game.lua", test.name};
}

}  // namespace

TestScript::TestScript(const Files& files, const File& test)
    : program_(with_file(files, test), first_files(files, test)) {
  program_.inspect([&](lua_State* lua) {
    keys_ = known_keys(lua, "answer args options prepare propose reshuffle secrets steer worth");
    for (const std::string& key : keys_) {
      const bool is_table = key == "args" || key == "options" || key == "secrets";
      if (lua_getfield(lua, 1, key.c_str()) != (is_table ? LUA_TTABLE : LUA_TFUNCTION))
        throw Mistake(key, key + (is_table ? ": expected a table" : ": expected a function"));
      lua_pop(lua, 1);
    }
  });
}

Data fixed_record(lua_State* lua, const Shape& record, const std::string& name) {
  try {
    return record_at(lua, -1, record, name, {.missing = Missing::keep_default});
  } catch (const BadValue& error) {
    throw Mistake(name, error.what());
  }
}

}  // namespace parlor::script
