#include "script/csharp/assembly.h"

namespace parlor::script::csharp {

Assembly::Assembly(std::string game_name, std::string compiled)
    : name(std::move(game_name)),
      bytes(std::move(compiled)),
      handle(Handle().call(Operation::load, {}, Bytes{bytes})) {}

}  // namespace parlor::script::csharp
