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

}  // namespace parlor
