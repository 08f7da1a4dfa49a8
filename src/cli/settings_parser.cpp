#include "cli/settings_parser.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <set>

#include "base/json.h"
#include "base/overloaded.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/typed_file.h"
#include "cli/setting_keys.h"
#include "cli/toml_text.h"
#include "platform/process.h"

namespace parlor::cli {
namespace {

constexpr std::size_t max_settings_mebibytes = 1;
constexpr std::string_view backslash_advice =
    "; between double quotes \\ starts an escape, so put a path between single ones";

void add_key_for_unet_id(host::Settings& settings, std::string_view name) {
  name.remove_prefix(unet_id_prefix.size());
  std::uint16_t id = 0;
  if (std::from_chars(name.begin(), name.end(), id).ec != std::errc() || name != std::to_string(id)) {
    throw host::SetupError(fmt::format("unet.ids takes message ids from 0 to {}, not {}", max_unet_id, quote(name)));
  }
  settings.unet.ids.try_emplace(id);
}

void add_key_for_secret(host::Settings& settings, const std::string& key) {
  const std::string name = boost::to_lower_copy(key.substr(secret_prefix.size()));
  const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  if (name.empty() || !std::ranges::all_of(name, fits))
    throw host::SetupError("a secret's name has only letters, digits and _, and " + quote(name) + " does not");
  settings.backend.secrets.try_emplace(name);
}

/// A key that is under the wrong [heading], or under none, is recognised by its last part.
std::string advice_for_unknown(const std::string& name, const std::vector<Key>& keys) {
  if (std::ranges::count(flags_with_variables, name) > 0)
    return fmt::format("; it is the flag --{}, or the variable {}", name, variable_for(name));
  const auto last_part = [](const std::string& dotted) { return dotted.substr(dotted.rfind('.') + 1); };
  std::vector<std::string> names;
  std::vector<std::string> last_parts;
  for (const Key& key : keys) {
    names.push_back(key.name);
    last_parts.push_back(last_part(key.name));
  }
  if (std::string similar = did_you_mean(name, names); !similar.empty()) return similar;
  const std::optional<std::string> ending = nearest_name(last_part(name), last_parts);
  if (!ending) return "; `parlor serve --help` lists them";
  std::erase_if(names, [&](const std::string& known) { return last_part(known) != ending; });
  return fmt::format("; did you mean {}?", fmt::join(names, " or "));
}

Key key_named(host::Settings& settings, const std::string& name) {
  if (boost::istarts_with(name, unet_id_prefix)) add_key_for_unet_id(settings, name);
  if (boost::istarts_with(name, secret_prefix)) add_key_for_secret(settings, name);
  const std::vector<Key> keys = keys_of(settings);
  const auto key = std::ranges::find(keys, boost::to_lower_copy(name), &Key::name);
  if (key == keys.end()) throw host::SetupError("unknown setting " + quote(name) + advice_for_unknown(name, keys));
  return *key;
}

void assign(const Key& key, const std::string& text) {
  std::visit(
      Overloaded{
          [&](std::string* target) { *target = text; },
          [&](bool* target) {
            *target = boost::iequals(text, "true");
            if (!*target && !boost::iequals(text, "false")) throw host::SetupError(key.name + " must be true or false");
          },
          [&](const Choice& choice) {
            try {
              choice.choose(boost::to_lower_copy(text));
            } catch (const BadValue& error) {
              throw host::SetupError(fmt::format("{} cannot be {}; {}", key.name, quote(text), error.what()));
            }
          },
          [&](const List& list) {
            std::vector<std::string> items;
            list.items->clear();
            try {
              for (std::string& item : boost::split(items, text, [](char character) { return character == ','; })) {
                boost::trim(item);
                if (!item.empty()) list.items->push_back(list.tidy(item));
              }
              if (list.items->empty() && !text.empty()) throw std::invalid_argument("its items are blank");
            } catch (const std::invalid_argument& error) {
              throw host::SetupError(fmt::format("{}: {}", key.name, error.what()));
            }
          },
          [&](const Number& number) {
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), *number.value);
            if (error == std::errc() && end == text.data() + text.size() && *number.value >= number.min &&
                *number.value <= number.max)
              return;
            throw host::SetupError(fmt::format("{} must be a whole number from {} to {}, not {}", key.name, number.min,
                                               number.max, quote(text)));
          },
      },
      key.target);
}

std::string text_of(const toml::node& value) {
  if (value.is_string()) return value.as_string()->get();
  if (value.is_array() && (value.as_array()->empty() || value.is_homogeneous<std::string>())) {
    std::string items;
    for (const toml::node& item : *value.as_array()) items += text_of(item) + ',';
    return items;
  }
  if (value.is_integer()) return std::to_string(value.as_integer()->get());
  return (std::ostringstream() << toml::node_view(value)).str();
}

/// Returns whether text_of() gives exactly the characters that were typed. It does not for 0x10 or 1_000.
bool is_plain_integer(const toml::node& value) {
  return value.is_integer() && value.as_integer()->flags() == toml::value_flags::none &&
         value.source().end.column - value.source().begin.column == text_of(value).size();
}

/// Throws for the mistakes that text_of() would hide.
void expect_right_type(const Key& key, const toml::node& value) {
  if (value.is_array() && !std::holds_alternative<List>(key.target))
    throw host::SetupError(key.name + " takes one value, not a list");
  if (!std::holds_alternative<std::string*>(key.target) || is_plain_integer(value)) return;
  if (!value.is_string()) throw host::SetupError(key.name + " must be text, in quotes");
  const std::string text = text_of(value);
  if (std::ranges::any_of(bytes_of(text), [](unsigned char byte) { return byte < ' '; }))
    throw host::SetupError(
        fmt::format("{} cannot be {}{}", key.name, key.secret ? "that" : quote(text), backslash_advice));
}

std::string advice_for_line(std::string_view line) {
  if (line.find('\\') != std::string_view::npos) return std::string(backslash_advice);
  if (std::string lookalike = lookalike_in(line); !lookalike.empty()) return lookalike;
  return R"( (expected TOML, such as key = 5 or key = "text"))";
}

void assign_all(host::Settings& settings, const toml::table& table, const std::string& prefix,
                std::set<std::string>& seen) {
  for (const auto& [key, value] : table) {
    const std::string name = prefix + std::string(key.str());
    if (value.is_table()) {
      assign_all(settings, *value.as_table(), name + ".", seen);
      continue;
    }
    try {
      if (!seen.insert(boost::to_lower_copy(name)).second) throw host::SetupError(quote(name) + " is set twice");
      const Key known = key_named(settings, name);
      expect_right_type(known, value);
      assign(known, text_of(value));
    } catch (const host::SetupError& error) {
      throw host::SetupError(fmt::format("{}:{}: {}", *value.source().path, value.source().begin.line, error.what()));
    }
  }
}

/// JSON spells these values as TOML does.
std::string toml_of(const Key& key) {
  const Data value = std::visit(Overloaded{[](const Number& number) { return encode(*number.value); },
                                           [](const Choice& choice) { return encode(choice.current); },
                                           [](const List& list) { return encode(*list.items); },
                                           [](const auto* target) { return encode(*target); }},
                                key.target);
  return to_json(value.node());
}

}  // namespace

void load_settings_file(host::Settings& settings, const std::filesystem::path& toml_file) {
  std::string text;
  try {
    text = prepare_toml(toml_file.string(), read_typed_file(toml_file, max_settings_mebibytes));
    std::set<std::string> seen;
    assign_all(settings, toml::parse(text, toml_file.string()), "", seen);
  } catch (const BadValue& error) {
    throw host::SetupError(error.what());
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw host::SetupError(fmt::format("{}:{}: {}{}", toml_file.string(), line, error.description(),
                                       advice_for_line(line_of(text, line))));
  }
}

std::vector<std::string> load_environment(host::Settings& settings) {
  std::map<std::string, std::string> key_of;
  for (const Key& key : keys_of(settings)) key_of.emplace(variable_for(key.name), key.name);
  const std::string prefix = variable_for("");
  std::vector<std::string> endings;
  for (const std::string_view flag : flags_with_variables) endings.push_back(variable_for(flag).substr(prefix.size()));
  for (const auto& [variable, key] : key_of) endings.push_back(variable.substr(prefix.size()));

  std::vector<std::string> warnings;
  for (const std::string& variable : platform::environment_variable_names()) {
    if (!boost::istarts_with(variable, prefix)) continue;
    for (const std::string_view family : {unet_id_prefix, secret_prefix}) {
      const std::string start = variable_for(family);
      if (variable.starts_with(start)) key_of.emplace(variable, std::string(family) + variable.substr(start.size()));
    }
    if (!key_of.contains(variable)) {
      // This is not an error, since Kubernetes and others make variables of their own from a service's name.
      const auto meant = nearest_name(variable.substr(prefix.size()), endings);
      if (meant && prefix + *meant != variable)
        warnings.push_back(fmt::format("{} is ignored; did you mean {}{}?", quote(variable), prefix, *meant));
      continue;
    }
    const std::string value = read_variable(variable);
    try {
      if (!value.empty()) assign(key_named(settings, key_of.at(variable)), value);
    } catch (const host::SetupError& error) {
      throw host::SetupError(fmt::format("{}: {}", variable, error.what()));
    }
  }
  return warnings;
}

void set_setting(host::Settings& settings, std::string_view key_equals_value) {
  const std::size_t equals = key_equals_value.find('=');
  if (equals == std::string_view::npos) throw host::SetupError("--set needs KEY=VALUE, not " + quote(key_equals_value));
  const std::string name(key_equals_value.substr(0, equals));
  const Key key = key_named(settings, boost::trim_copy(name));
  std::string value(key_equals_value.substr(equals + 1));
  // A text value keeps its spaces, unless it is written as "KEY = VALUE".
  if (!std::holds_alternative<std::string*>(key.target) || name.ends_with(' ')) boost::trim(value);
  assign(key, value);
}

std::string variable_for(std::string_view name) {
  std::string variable = "PARLOR_" + boost::to_upper_copy(std::string(name));
  std::ranges::replace_if(variable, [](char character) { return character == '.' || character == '-'; }, '_');
  return variable;
}

std::string read_variable(const std::string& variable) {
  std::string value = boost::trim_copy(platform::environment_variable(variable));
  if (value.starts_with("~/")) throw host::SetupError(variable + " begins with ~, which only a shell expands");
  if (value.starts_with('"') || value.starts_with('\'') || value.starts_with("[\""))
    throw host::SetupError(variable +
                           " has quotes in it; give the bare value, or a list's items with commas between them");
  return value;
}

std::string as_toml(host::Settings settings) {
  std::string toml;
  for (const Key& key : keys_of(settings)) {
    const bool is_hidden = key.secret && !std::get<std::string*>(key.target)->empty();
    toml += is_hidden ? fmt::format("# {} is set\n", key.name) : fmt::format("{} = {}\n", key.name, toml_of(key));
  }
  return toml;
}

std::string settings_help() {
  host::Settings defaults;
  std::string help =
      "Settings, for --set, a --config file or the environment (PARLOR_PORTS_HTTP), with their defaults:\n";
  const auto add_row = [&help](std::string_view name, std::string_view value, std::string_view meaning) {
    help += fmt::format("  {:<31} {:<10} {}\n", name, value, meaning);
  };
  for (const Key& key : keys_of(defaults)) {
    const std::string value = std::visit(Overloaded{[](const Number& number) { return fmt::to_string(*number.value); },
                                                    [](const Choice& choice) { return std::string(choice.current); },
                                                    [](const List&) { return std::string(); },
                                                    [](const auto* target) { return fmt::to_string(*target); }},
                                         key.target);
    add_row(key.name, value.empty() ? "-" : value, key.meaning);
  }
  add_row("secrets.NAME", "-", "a secret for your handlers, which is kept out of the log");
  add_row("unet.ids.N", "ignore", "what message id N does: ignore, echo or relay (StringMsg's default)");
  return help;
}

}  // namespace parlor::cli
