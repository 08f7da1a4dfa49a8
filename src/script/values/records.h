// Writes a script's tables by their declared fields, as they are on the wire. Views take this way on every tick, so it
// reads each table once and builds nothing in between.
#pragma once

#include "script/sandbox/lua.h"
#include "script/values/shape.h"

namespace parlor::script {

struct RecordOptions {
  int seats = max_seats;
  Missing missing = Missing::refuse;
  std::string_view tag{};  // If there is one, it comes first, as "do".
};

/// Appends the table at `index`. nil counts as an empty table. Throws BadValue, whose message starts with `name`.
void write_record(std::string& out, lua_State* lua, int index, const Shape& record, std::string_view name,
                  const RecordOptions& options = {});
Data record_at(lua_State* lua, int index, const Shape& record, std::string_view name,
               const RecordOptions& options = {});

}  // namespace parlor::script
