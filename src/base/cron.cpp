#include "base/cron.h"

#include <fmt/core.h>

#include <boost/algorithm/string.hpp>
#include <charconv>
#include <chrono>
#include <map>

#include "base/text.h"

namespace parlor {
namespace {

struct CronField {
  std::string_view what;
  int min;
  int max;
  std::string_view names{};  // Each has three letters, and the first stands for `min`.
};

std::vector<std::string> split_at(std::string_view text, const char* separators,
                                  boost::algorithm::token_compress_mode_type mode) {
  std::vector<std::string> parts;
  boost::split(parts, text, boost::is_any_of(separators), mode);
  return parts;
}

int read_cron_number(const CronField& field, std::string_view text) {
  for (std::size_t at = 0; at < field.names.size(); at += 4) {
    if (field.names.substr(at, 3) == text) return field.min + static_cast<int>(at / 4);
  }
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && number >= field.min && number <= field.max)
    return number;
  throw BadValue(fmt::format("the {} is {} to {}, not {}", field.what, field.min, field.max, quote(text)));
}

/// Reads a list of items such as "*", "5", "1-5", "*/15" and "10-40/5".
std::bitset<60> read_cron_field(const CronField& field, std::string_view text) {
  std::bitset<60> values;
  for (const std::string& item : split_at(text, ",", boost::token_compress_off)) {
    const std::size_t slash = item.find('/');
    const bool has_step = slash != std::string::npos;
    const int step = has_step ? read_cron_number({"step", 1, field.max}, item.substr(slash + 1)) : 1;
    const std::string range = item.substr(0, slash);
    const std::size_t dash = range.find('-');

    int first = field.min;
    int last = field.max;
    if (range != "*") first = read_cron_number(field, range.substr(0, dash));
    if (dash != std::string::npos) {
      last = read_cron_number(field, range.substr(dash + 1));
    } else if (range != "*" && !has_step) {
      last = first;
    }
    if (first > last) throw BadValue(fmt::format("the range {} runs backwards", quote(range)));
    for (int value = first; value <= last; value += step) values.set(value);
  }
  return values;
}

}  // namespace

Cron::Cron(std::string_view line) {
  static const std::map<std::string, std::string> words{{"@hourly", "0 * * * *"},
                                                        {"@daily", "0 0 * * *"},
                                                        {"@weekly", "0 0 * * 0"},
                                                        {"@monthly", "0 0 1 * *"},
                                                        {"@yearly", "0 0 1 1 *"}};
  const std::string text = boost::to_lower_copy(boost::trim_copy(std::string(line)));
  const std::vector<std::string> parts =
      split_at(words.contains(text) ? words.at(text) : text, " \t", boost::token_compress_on);
  if (parts.size() != 5)
    throw BadValue(R"(expected five parts, for minute, hour, day, month and weekday, such as "0 4 * * 1")");

  minutes_ = read_cron_field({"minute", 0, 59}, parts[0]);
  hours_ = read_cron_field({"hour", 0, 23}, parts[1]);
  days_ = read_cron_field({"day", 1, 31}, parts[2]);
  months_ = read_cron_field({"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"}, parts[3]);
  weekdays_ = read_cron_field({"weekday", 0, 7, "sun mon tue wed thu fri sat"}, parts[4]);
  if (weekdays_[7]) weekdays_.set(0);
  takes_either_day_ = !parts[2].starts_with('*') && !parts[4].starts_with('*');
  if (!find_after(0)) throw BadValue("no month that it names has that day");
}

Millis Cron::next_after(Millis time) const { return find_after(time).value(); }

std::optional<Millis> Cron::find_after(Millis time) const {
  namespace chrono = std::chrono;
  constexpr int most_days = 41 * 366;  // 29 February comes back to a weekday within 40 years.
  constexpr int minutes_in_a_day = 24 * 60;
  const chrono::sys_time<chrono::milliseconds> after{chrono::milliseconds(time)};

  for (int count = 0; count < most_days; ++count) {
    const chrono::sys_days day = chrono::floor<chrono::days>(after) + chrono::days(count);
    const chrono::year_month_day date(day);
    const bool is_day = days_[static_cast<unsigned>(date.day())];
    const bool is_weekday = weekdays_[chrono::weekday(day).c_encoding()];
    const bool fits = takes_either_day_ ? is_day || is_weekday : is_day && is_weekday;
    if (!fits || !months_[static_cast<unsigned>(date.month())]) continue;

    for (int minute = 0; minute < minutes_in_a_day; ++minute) {
      const chrono::sys_time<chrono::milliseconds> moment = day + chrono::minutes(minute);
      if (hours_[minute / 60] && minutes_[minute % 60] && moment > after) return moment.time_since_epoch().count();
    }
  }
  return std::nullopt;
}

}  // namespace parlor
