#include "script/values/declarations.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "base/json.h"
#include "base/spelling.h"
#include "base/text.h"
#include "script/sandbox/mistake.h"

namespace parlor::script {
namespace {

using Entries = std::vector<std::pair<std::string, Node>>;

/// The keys are checked because they become names in generated code.
Entries entries_of(std::optional<Node> table) {
  Entries entries;
  if (!table || table->kind() == Kind::null || (table->kind() == Kind::list && !table->items())) return entries;
  if (table->kind() != Kind::map) throw BadValue("expected a table with names for keys");
  for (Cursor rest = table->entries(); rest;) {
    const std::string key(rest.next().text());
    const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    if (!std::ranges::all_of(key, fits) || std::isalpha(static_cast<unsigned char>(key[0])) == 0) {
      throw Mistake(key, quote(key) + " is no name: use letters, digits and _, and start with a letter");
    }
    entries.emplace_back(key, rest.next());
  }
  return entries;
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

/// Turns "play_card" into "PlayCard".
std::string type_name_for(std::string_view key) {
  std::string name;
  for (std::size_t at = 0; at < key.size(); ++at) {
    if (key[at] != '_') name += at == 0 || key[at - 1] == '_' ? static_cast<char>(std::toupper(key[at])) : key[at];
  }
  return name;
}

template <class Integer>
Shape range_of() {
  return {.form = Shape::Form::integer,
          .min = std::numeric_limits<Integer>::min(),
          .max = std::numeric_limits<Integer>::max()};
}

Shape read_range(std::string_view low, std::string_view high) {
  Shape range{Shape::Form::integer};
  const auto read = [](std::string_view text, std::int64_t& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
  };
  if (read(trimmed(low), range.min) && read(trimmed(high), range.max) && range.min <= range.max) return range;
  throw BadValue("a range is two whole numbers, the lower first, such as 1..9");
}

/// Reads the "0.01" of "float(0.01)".
Shape read_precision(std::string_view text) {
  constexpr double finest = 1e-9;
  double step = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), step);
  if (error == std::errc() && end == text.data() + text.size() && step >= finest && step <= 1) {
    const double scale = std::round(1 / step);
    if (1 / scale == step) return {.form = Shape::Form::real, .scale = static_cast<int>(scale)};
  }
  throw BadValue("a precision divides 1 into whole steps, such as float(0.01) or float(0.25)");
}

/// A string or a choice needs no quotes.
Data read_default(const Shape& field, std::string_view text) {
  const Shape::Form form = (field.form == Shape::Form::optional ? field.parts.front() : field).form;
  if (form == Shape::Form::seat || form == Shape::Form::list || form == Shape::Form::record) {
    throw BadValue("a seat, a list or a record cannot have a default");
  }
  const bool is_bare = (form == Shape::Form::text || form == Shape::Form::choice) && !text.starts_with('"');
  std::string given;
  Writer(given).map(1).text("default").value((is_bare ? encode(text) : from_json(text)).node());
  Shape holder{.parts = {field}};
  holder.parts.front().key = "default";
  return Data(*conform(holder, Node(given), {Side::wire}).node().find("default"));
}

class TypeReader {
 public:
  explicit TypeReader(Entries named) : named_(std::move(named)) {}

  Shape read_record(std::string name, std::optional<Node> fields) {
    Shape record{.name = std::move(name)};
    for (const auto& entry : entries_of(fields)) {
      record.parts.push_back(under(entry.first, [&] { return read_field(entry.second); }));
      record.parts.back().key = entry.first;
    }
    return record;
  }

  Shape read_variant(std::optional<Node> records) {
    Shape variant{Shape::Form::variant};
    for (const auto& entry : entries_of(records)) {
      variant.parts.push_back(
          under(entry.first, [&] { return read_record(type_name_for(entry.first), entry.second); }));
      variant.parts.back().key = entry.first;
    }
    return variant;
  }

 private:
  Shape read_field(Node declared) {
    if (declared.kind() != Kind::text) {
      throw BadValue(R"(expected a type in quotes, such as "int"; a record gets a name in fields.types)");
    }
    const std::string_view text = declared.text();
    const std::size_t equals = text.find('=');
    Shape field = read_type(text.substr(0, equals));
    if (equals != std::string_view::npos) field.fallback = read_default(field, trimmed(text.substr(equals + 1)));
    return field;
  }

  Shape read_type(std::string_view text) {
    constexpr std::size_t max_type_bytes = 64;
    text = trimmed(text);
    if (text.size() > max_type_bytes) throw BadValue("a type is at most 64 characters");
    if (text.ends_with("[]")) return {.form = Shape::Form::list, .parts = {read_type(text.substr(0, text.size() - 2))}};
    if (text.ends_with('?'))
      return {.form = Shape::Form::optional, .parts = {read_type(text.substr(0, text.size() - 1))}};
    if (const std::size_t dots = text.find(".."); dots != std::string_view::npos)
      return read_range(text.substr(0, dots), text.substr(dots + 2));
    if (text == "bool") return {Shape::Form::boolean};
    if (text == "int") return range_of<std::int32_t>();
    if (text == "long") return range_of<std::int64_t>();
    if (text == "float") return {Shape::Form::real};
    if (constexpr std::string_view start = "float("; text.starts_with(start) && text.ends_with(')'))
      return read_precision(trimmed(text.substr(start.size(), text.size() - start.size() - 1)));
    if (text == "string") return {Shape::Form::text};
    if (text == "seat") return {Shape::Form::seat};
    return read_named(std::string(text));
  }

  Shape read_named(const std::string& name) {
    const auto found = std::ranges::find(named_, name, &Entries::value_type::first);
    if (found == named_.end()) {
      std::vector<std::string> types{"bool", "int", "long", "float", "string", "seat"};
      for (const auto& entry : named_) types.push_back(entry.first);
      throw BadValue(quote(name) +
                     " is none of bool, int, long, float, string, seat, a range, or a key of fields.types" +
                     did_you_mean(name, types));
    }
    if (std::ranges::count(open_, name) > 0) throw BadValue(name + " contains itself");
    open_.push_back(name);
    const Node declared = found->second;
    Shape shape = under(name, [&]() -> Shape {
      if (declared.kind() != Kind::list || !declared.items()) return read_record(name, declared);
      return {.form = Shape::Form::choice, .name = name, .choices = decode<std::vector<std::string>>(declared)};
    });
    open_.pop_back();
    return shape;
  }

  Entries named_;
  std::vector<std::string> open_;
};

}  // namespace

Shape read_route_record(std::string_view path, Node fields, Node types) {
  TypeReader reader(under("types", [&] { return entries_of(types); }));
  return under(std::string(path), [&] { return reader.read_record("", fields); });
}

Declarations read_declarations(Node fields) {
  const std::vector<std::string> known{"character", "commands", "control", "creation", "entity",
                                       "events",    "options",  "types",   "view"};
  const Entries parts = under("fields", [&] { return entries_of(fields); });
  for (const auto& [key, part] : parts) {
    if (std::ranges::count(known, key) > 0) continue;
    throw Mistake("fields." + key,
                  "fields." + key +
                      ": expected one of: character commands control creation entity events options types view" +
                      did_you_mean(key, known));
  }
  const auto read = [&](const std::string& key, const auto& reader) {
    return under("fields." + key, [&] { return reader(parts.empty() ? std::nullopt : fields.find(key)); });
  };

  TypeReader types(read("types", entries_of));
  const auto record = [&](const std::string& key) {
    return read(key, [&](std::optional<Node> part) { return types.read_record(type_name_for(key), part); });
  };
  const auto variant = [&](std::optional<Node> part) { return types.read_variant(part); };
  Declarations declared{record("options"), record("view"),   read("commands", variant), read("events", variant),
                        record("control"), record("entity"), record("character"),       record("creation")};
  for (const Shape& command : declared.commands.parts) {
    if (!command.part("do") && !command.part("at")) continue;
    throw Mistake("fields.commands." + command.key,
                  "fields.commands: " + command.key + R"(: the protocol itself uses the fields "do" and "at")");
  }
  return declared;
}

}  // namespace parlor::script
