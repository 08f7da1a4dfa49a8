#include "protocol/game_data.h"

#include <stdexcept>

#include "base/inspect.h"

namespace parlor {

void check_game_data(Node data) { check_game_change(data, data); }

void check_game_data_size(Node data) {
  if (data.encoded().size() > max_game_data_bytes)
    throw std::length_error("a view, an event or a refusal is above 96 KiB");
}

void check_game_change(Node data, Node patch) {
  check_game_data_size(data);
  if (const auto flaw = inspect(patch.encoded()))
    throw BadValue("in a view, an event or a refusal, " + std::string(flaw->cause));
}

bool nests_deeper_than(Node value, int levels) {
  if (value.kind() != Kind::list && value.kind() != Kind::map) return false;
  if (levels == 0) return true;
  for (Cursor parts = value.kind() == Kind::list ? value.items() : value.entries(); parts;) {
    if (nests_deeper_than(parts.next(), levels - 1)) return true;
  }
  return false;
}

}  // namespace parlor
