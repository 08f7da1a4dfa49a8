#include "frontends/dialects/jungle/texts.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>

#include "frontends/dialects/jungle/frames.h"

namespace parlor::dialects::jungle {
namespace {

constexpr std::size_t max_number_size = 20;  // This makes any Move fit a frame.
constexpr double max_magnitude = 1e9;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  parts.push_back(text);
  return parts;
}

template <class Number>
std::optional<Number> parse(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// Accepts only what C# prints for a float. A digit comes first, and an exponent is no longer than `E-07`.
std::optional<double> parse_real(std::string_view text) {
  const std::size_t sign_size = text.starts_with('-') ? 1 : 0;
  const std::size_t exponent_size = text.size() - std::min(text.find_first_of("Ee"), text.size());
  if (text.find_first_of("0123456789") != sign_size || text.size() > max_number_size || exponent_size > 4) return {};
  const std::optional<double> number = parse<double>(text);
  return number && std::abs(*number) <= max_magnitude ? number : std::nullopt;
}

/// Accepts three numbers, or up to six if decimal commas have cut them in two. Returns an empty list for anything else.
std::vector<double> parse_vector(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() < 3 || parts.size() > 6) return {};
  std::vector<double> numbers;
  for (const std::string_view part : parts) {
    const std::optional<double> number = parse_real(part);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<Report> parse_report(std::string_view position_text, std::string_view rotation_text) {
  const std::vector<double> position = parse_vector(position_text);
  const std::vector<double> rotation = parse_vector(rotation_text);
  if (position.empty() || rotation.empty()) return std::nullopt;
  if (position.size() > 3 || rotation.size() > 3) return Report{};
  return Report{Pose{.x = position[0], .z = position[2], .yaw = rotation[1]}};
}

}  // namespace

std::string text_of(const Card& card) {
  std::string name = card.name;
  for (const auto& [separator, full_width] : {std::pair{",", "，"}, {"|", "｜"}, {"-", "－"}}) {
    boost::replace_all(name, separator, full_width);
  }
  return fmt::format("{},{},{}", card.id, name, counts_of(card));
}

std::string counts_of(const Card& card) {
  const auto as_int = [](std::int64_t count) { return std::clamp<std::int64_t>(count, 0, INT32_MAX); };
  return fmt::format("{},{}", as_int(card.played), as_int(card.won));
}

std::string room_list(std::span<const Card> owners) {
  std::string list;
  for (const Card& owner : owners) {
    const std::string entry = (list.empty() ? "" : "|") + text_of(owner);
    if (list.size() + entry.size() > max_text_size) break;
    list += entry;
  }
  return list.empty() ? "0" : list;
}

std::optional<Credentials> parse_credentials(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  return Credentials{std::string(text.substr(0, comma)), std::string(text.substr(comma + 1))};
}

bool has_separator(std::string_view name) { return name.find_first_of(",|-") != std::string_view::npos; }

std::optional<std::int64_t> parse_integer(std::string_view text) { return parse<std::int64_t>(text); }

std::optional<Report> parse_move(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, '|');
  if (fields.size() != 3) return std::nullopt;
  std::string forward(fields[2]);
  std::ranges::replace(forward, ',', '.');
  return parse_real(forward) ? parse_report(fields[0], fields[1]) : std::nullopt;
}

std::optional<Report> parse_shoot(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, '|');
  if (fields.size() != 3 || (fields[0] != "0" && fields[0] != "1")) return std::nullopt;
  return parse_report(fields[1], fields[2]);
}

std::optional<Hit> parse_attack(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, ',');
  const std::optional<std::int64_t> damage = parse_integer(fields.back());
  if (!damage || *damage < 1) return std::nullopt;
  if (fields.size() == 1) return Hit{*damage};
  if (fields.size() > 2 || (fields[0] != "Blue" && fields[0] != "Red")) return std::nullopt;
  return Hit{*damage, fields[0] == "Blue" ? blue : red};
}

}  // namespace parlor::dialects::jungle
