#pragma once

#include "script/folder.h"

namespace parlor::script::csharp {

struct Compiled {
  std::string assembly;
  std::string client_code;  // Unity needs this beside the author's files. It is empty if the folder has no game.
};

struct CompileOptions {
  bool with_tests = false;
  bool is_for_debugger = false;
};

/// Compiles a folder of C#, starting .NET if need be, and logs the warnings. Throws BadValue, with a line for each
/// error.
Compiled compile(const GameFolder& folder, CompileOptions options = {});

}  // namespace parlor::script::csharp
