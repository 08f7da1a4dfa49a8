#include "script/test_script.h"

#include "script/mistake.h"
#include "script/outline.h"

namespace parlor::script {
namespace {

Files with_file(Files files, const File& added) {
  files.push_back(added);
  return files;
}

}  // namespace

TestScript::TestScript(Files files, const File& test) : program_(with_file(std::move(files), test), test.name) {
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

}  // namespace parlor::script
