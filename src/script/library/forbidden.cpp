#include "script/library/forbidden.h"

#include <array>

namespace parlor::script {
namespace {

struct ForbiddenName {
  std::string_view name;
  std::string_view reason;
  bool is_global = true;
};

constexpr std::string_view reaches_outside = "is not available, because a replay has to give the same match";
constexpr std::string_view loads_code = "is not available, because a match is stored with all its code; use require";
constexpr std::string_view has_native_sizes = "is not available, because its sizes differ among machines";

constexpr std::array forbidden_names{
    ForbiddenName{"collectgarbage", "is not available, because many rooms share one Lua state"},
    ForbiddenName{"coroutine", "is not available, because a waiting function cannot be saved; use state and timers"},
    ForbiddenName{"debug", "is not available, because it could change what other rooms use"},
    ForbiddenName{"dofile", loads_code},
    ForbiddenName{"io", reaches_outside},
    ForbiddenName{"load", loads_code},
    ForbiddenName{"loadfile", loads_code},
    ForbiddenName{"loadstring", loads_code},
    ForbiddenName{"os", "is not available, because a replay has to give the same match; use room.now or context.now"},
    ForbiddenName{"package", loads_code},
    ForbiddenName{"unpack", "is table.unpack in Lua 5.4"},
    ForbiddenName{"dump", loads_code, false},
    ForbiddenName{"pack", has_native_sizes, false},
    ForbiddenName{"packsize", has_native_sizes, false},
    ForbiddenName{"randomseed", "is not available, because each room already has a secret seed", false},
    ForbiddenName{"unpack", has_native_sizes, false},
};

}  // namespace

std::string advice_on_forbidden_name(std::string_view error_text) {
  if (error_text.find(" a nil value (") == std::string_view::npos) return "";
  for (const auto& [name, reason, is_global] : forbidden_names) {
    const auto is_named_as = [&](const char* kind) { return error_text.ends_with(kind + std::string(name) + "')"); };
    // Libraries often keep a global in a local of the same name.
    if (is_global ? is_named_as("(global '") || is_named_as("(upvalue '") : is_named_as("(field '"))
      return "; " + std::string(name) + " " + std::string(reason);
  }
  return "";
}

}  // namespace parlor::script
