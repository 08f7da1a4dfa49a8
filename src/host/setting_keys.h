#pragma once

#include <variant>

#include "host/settings.h"

namespace parlor::host {

struct Number {
  std::int64_t* value;
  std::int64_t min;
  std::int64_t max;
};

/// One of the names of an enum.
struct Choice {
  template <class Enum>
  explicit Choice(Enum* value)
      : current(boost::describe::enum_to_string(*value, "")),
        choose([value](const std::string& name) { *value = decode<Enum>(encode(name).node()); }) {}

  std::string_view current;
  std::function<void(const std::string&)> choose;  // throws BadValue, which lists the names
};

/// An array in a file, or items between commas.
struct List {
  std::vector<std::string>* items;
  std::string (*tidy)(const std::string& item);  // throws std::invalid_argument
};

struct Key {
  std::string name;
  std::variant<Number, Choice, List, bool*, std::string*> target;
  std::string meaning;
  bool secret = false;
};

/// Followed by a message id, so there is a key for each.
inline constexpr std::string_view unet_id_prefix = "unet.ids.";
inline constexpr std::int64_t max_unet_id = 65535;

/// They point into the settings.
std::vector<Key> keys_of(Settings& settings);

}  // namespace parlor::host
