#include "script/library/pattern.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>
#include <vector>

namespace parlor::script {
namespace {

struct BadPattern {};

/// `name` is the letter that follows a %.
bool is_in_class(unsigned char letter, unsigned char name) {
  static constexpr std::string_view names = "acdglpsuwx";
  static constexpr std::array<int (*)(int), names.size()> tests{isalpha, iscntrl, isdigit, isgraph, islower,
                                                                ispunct, isspace, isupper, isalnum, isxdigit};
  // This class is outdated, but Lua still accepts it.
  if (name == 'z' || name == 'Z') return (letter == 0) == (name == 'z');
  const std::size_t known = names.find(static_cast<char>(std::tolower(name)));
  if (known == std::string_view::npos) return letter == name;
  return (tests[known](letter) != 0) != (std::isupper(name) != 0);
}

/// `set` is the text between the brackets.
bool is_in_set(unsigned char letter, std::string_view set) {
  const bool wanted = !set.starts_with('^');
  for (std::size_t at = wanted ? 0 : 1; at < set.size(); ++at) {
    const auto byte = [&](std::size_t ahead) -> unsigned char {
      return at + ahead < set.size() ? set[at + ahead] : ']';
    };
    const bool is_class = set[at] == '%';
    const bool is_range = !is_class && at + 2 < set.size() && set[at + 1] == '-';
    if (is_class ? is_in_class(letter, byte(1)) : byte(0) <= letter && letter <= byte(is_range ? 2 : 0)) return wanted;
    at += is_class ? 1 : is_range ? 2 : 0;
  }
  return !wanted;
}

/// Removes from the front of a pattern the item that matches one letter. It is that letter, a class or a set.
std::string_view take_item(std::string_view& pattern) {
  std::size_t size = pattern.starts_with('%') ? 2 : 1;
  if (pattern.starts_with('[')) {
    size = pattern.starts_with("[^") ? 2 : 1;
    do size += size < pattern.size() && pattern[size] == '%' ? 2 : 1;
    while (size < pattern.size() && pattern[size] != ']');
    ++size;
  }
  if (size > pattern.size()) throw BadPattern();
  return std::exchange(pattern, pattern.substr(size)).substr(0, size);
}

class Matcher {
 public:
  using End = std::optional<std::size_t>;

  Matcher(std::string_view text, const std::function<void(std::size_t)>& spend) : text_(text), spend_(spend) {}

  End match_at(std::size_t at, std::string_view pattern) {
    captures_.clear();
    return match(at, pattern, 0);
  }

  End literal_at(std::size_t at, std::string_view literal) {
    constexpr std::size_t bytes_per_step = 16;
    const std::size_t same = std::ranges::mismatch(literal, text_.substr(at)).in1 - literal.begin();
    step(1 + same / bytes_per_step);
    return same == literal.size() ? End(at + same) : End();
  }

  void report_steps() { spend_(std::exchange(steps_, 0)); }

 private:
  struct Capture {
    std::size_t start;
    std::optional<std::size_t> size{};
    bool is_position = false;
  };

  void step(std::size_t steps) {
    constexpr std::size_t steps_between_reports = 4096;
    if ((steps_ += steps) > steps_between_reports) report_steps();
  }

  End match(std::size_t start, std::string_view rest, int depth) {
    constexpr int deeper_than_lua_goes = 256;
    if (depth > deeper_than_lua_goes) throw BadPattern();
    End at = start;
    while (at && !rest.empty()) {
      step(1);
      if (rest == "$") return at == text_.size() ? at : End();
      if (rest[0] == '(') return open_capture(*at, rest, depth);
      if (rest[0] == ')') return close_capture(*at, rest, depth);
      const std::string_view item = take_item(rest);
      if (item == "%b") {
        at = balanced(*at, rest);
      } else if (item == "%f") {
        at = frontier(*at, rest);
      } else if (item[0] == '%' && std::isdigit(item[1] & 0xff)) {
        at = repeated(*at, item[1] - '1');
      } else if (rest.empty() || std::string_view("?*+-").find(rest[0]) == std::string_view::npos) {
        at = fits(*at, item) ? End(*at + 1) : End();
      } else {
        const char quantifier = std::exchange(rest, rest.substr(1))[0];
        if (!fits(*at, item)) {
          if (quantifier == '+') return {};
        } else if (quantifier != '?') {
          return quantifier == '-' ? shortest(*at, item, rest, depth)
                                   : longest(*at + (quantifier == '+'), item, rest, depth);
        } else if (const End end = match(*at + 1, rest, depth + 1)) {
          return end;
        }
      }
    }
    return at;
  }

  End longest(std::size_t from, std::string_view item, std::string_view rest, int depth) {
    std::size_t at = from;
    while (fits(at, item)) ++at;
    for (;; --at) {
      if (const End end = match(at, rest, depth + 1); end || at == from) return end;
    }
  }

  End shortest(std::size_t at, std::string_view item, std::string_view rest, int depth) {
    for (;; ++at) {
      if (const End end = match(at, rest, depth + 1); end || !fits(at, item)) return end;
    }
  }

  End open_capture(std::size_t at, std::string_view rest, int depth) {
    const bool is_position = rest.starts_with("()");
    captures_.push_back({.start = at, .is_position = is_position});
    const End end = match(at, rest.substr(is_position ? 2 : 1), depth + 1);
    if (!end) captures_.pop_back();
    return end;
  }

  End close_capture(std::size_t at, std::string_view rest, int depth) {
    std::size_t last = captures_.size();
    while (last > 0 && (captures_[last - 1].size || captures_[last - 1].is_position)) --last;
    if (last-- == 0) throw BadPattern();
    captures_[last].size = at - captures_[last].start;
    const End end = match(at, rest.substr(1), depth + 1);
    if (!end) captures_[last].size.reset();
    return end;
  }

  End repeated(std::size_t at, int index) {
    if (index < 0 || index >= std::ssize(captures_)) throw BadPattern();
    const auto [start, size, is_position] = captures_[index];
    if (is_position) return {};
    if (!size) throw BadPattern();
    return literal_at(at, text_.substr(start, *size));
  }

  End balanced(std::size_t at, std::string_view& rest) {
    if (rest.size() < 2) throw BadPattern();
    const std::string_view pair = std::exchange(rest, rest.substr(2));
    if (!text_.substr(at).starts_with(pair[0])) return {};
    for (int unclosed = 1; ++at < text_.size(); step(1)) {
      unclosed += text_[at] == pair[1] ? -1 : text_[at] == pair[0];
      if (unclosed == 0) return at + 1;
    }
    return {};
  }

  End frontier(std::size_t at, std::string_view& rest) {
    if (!rest.starts_with('[')) throw BadPattern();
    const std::string_view set = take_item(rest);
    const bool enters = !is(at > 0 ? text_[at - 1] : '\0', set) && is(at < text_.size() ? text_[at] : '\0', set);
    return enters ? End(at) : End();
  }

  bool fits(std::size_t at, std::string_view item) {
    if (at < text_.size()) return is(text_[at], item);
    step(item.size());
    return false;
  }

  bool is(char letter, std::string_view item) {
    step(item.size());
    if (item[0] == '[') return is_in_set(letter, item.substr(1, item.size() - 2));
    return item[0] == '%' ? is_in_class(letter, item[1]) : item[0] == '.' || item[0] == letter;
  }

  std::string_view text_;
  const std::function<void(std::size_t)>& spend_;
  std::vector<Capture> captures_;
  std::size_t steps_ = 0;
};

}  // namespace

std::size_t dry_run(const Search& search, const std::function<void(std::size_t)>& spend) {
  const bool is_anchored = !search.is_plain && search.takes_anchor && search.pattern.starts_with('^');
  const std::string_view pattern = search.pattern.substr(is_anchored ? 1 : 0);
  Matcher matcher(search.text, spend);
  std::size_t matches = 0;
  try {
    Matcher::End last_end;
    for (std::size_t at = search.start; at <= search.text.size() && matches < search.max_matches;) {
      const Matcher::End end = search.is_plain ? matcher.literal_at(at, pattern) : matcher.match_at(at, pattern);
      const bool is_new = end && end != last_end;
      if (is_new) {
        ++matches;
        last_end = end;
      }
      at = is_new ? *end : at + 1;
      if (is_anchored) break;
    }
  } catch (const BadPattern&) {  // NOLINT(bugprone-empty-catch): Lua's matcher is about to report it
  }
  matcher.report_steps();
  return matches;
}

}  // namespace parlor::script
