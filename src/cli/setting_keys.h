#pragma once

#include <variant>

#include "host/settings.h"

namespace parlor::cli {

struct Number {
  std::int64_t* value;
  std::int64_t min;
  std::int64_t max;
};

/// The value is one of the names of an enum.
struct Choice {
  template <class Enum>
  explicit Choice(Enum* value)
      : current(boost::describe::enum_to_string(*value, "")),
        choose([value](const std::string& name) { *value = decode<Enum>(encode(name).node()); }) {}

  std::string_view current;
  std::function<void(const std::string&)> choose;  // This throws BadValue, which lists the names.
};

/// The value is an array in a file, or items with commas between them.
struct List {
  std::vector<std::string>* items;
  std::string (*tidy)(const std::string& item);  // This throws std::invalid_argument.
};

struct Key {
  std::string name;
  std::variant<Number, Choice, List, bool*, std::string*> target;
  std::string meaning;
  bool secret = false;
};

/// A message id follows this prefix, so each id has a key of its own.
inline constexpr std::string_view unet_id_prefix = "unet.ids.";
inline constexpr std::int64_t max_unet_id = 65535;
/// A secret's name follows this prefix.
inline constexpr std::string_view secret_prefix = "secrets.";

/// The keys point into `settings`.
std::vector<Key> keys_of(host::Settings& settings);

}  // namespace parlor::cli
