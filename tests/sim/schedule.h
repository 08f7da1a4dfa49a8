// Time and chance. Whatever happens in a simulation is a step of its one schedule, so a seed decides all of it.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>

#include "base/json.h"
#include "parlor/game.h"

template <>
struct fmt::formatter<parlor::Node> : formatter<std::string_view> {
  auto format(parlor::Node node, format_context& context) const {
    return formatter<std::string_view>::format(parlor::to_json(node), context);
  }
};

namespace parlor::sim {

/// Ends the simulation unless the server has kept a promise.
template <class... Args>
void require(bool kept, fmt::format_string<Args...> complaint, Args&&... args) {
  if (!kept) throw std::runtime_error(fmt::format(complaint, std::forward<Args>(args)...));
}

/// Returns a field that the protocol promises.
inline Node field(Node map, std::string_view key) {
  const std::optional<Node> found = map.find(key);
  require(found.has_value(), "{} has no key {}", map, key);
  return *found;
}

/// Returns an item of a list that the protocol promises.
inline Node item(Node list, std::size_t index) {
  Cursor items = list.items();
  require(index < items.left(), "{} has no item {}", list, index);
  while (index-- > 0) items.next();
  return items.next();
}

using Task = std::function<void()>;
using Counts = std::map<std::string_view, std::int64_t>;

class Schedule {
 public:
  Schedule(std::uint64_t seed, bool traced) : random_(Random::from_number(seed)), traced_(traced) {}

  Millis now() const { return now_; }
  void after(Millis delay, Task task) { steps_.emplace(now_ + delay, std::move(task)); }
  void step() {
    const auto next = steps_.extract(steps_.begin());
    now_ = next.key();
    next.mapped()();
  }

  Random& random() { return random_; }
  int between(int lowest, int highest) { return lowest + random_.below(highest - lowest + 1); }
  bool percent(int chance) { return random_.below(100) < chance; }
  /// Returns a delay that is usually short, as real waits are.
  Millis delay(int longest) { return between(0, percent(85) ? longest / 8 : longest); }
  template <class Items>
  auto& pick(Items& items) {
    return *std::next(std::begin(items), random_.below(static_cast<int>(std::size(items))));
  }
  int one_of(std::initializer_list<int> values) { return pick(values); }

  template <class... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) {
    if (traced_) trace_.push_back(fmt::format("{:6} {}", now_, fmt::format(format, std::forward<Args>(args)...)));
  }
  /// Counts an event, so that a test can check that the runs have reached it.
  void count(std::string_view literal) { ++counts_[literal]; }
  void add_to_digest(std::string_view bytes) { digest_ = digest_ * 31 + std::hash<std::string_view>{}(bytes) + now_; }

  bool traced() const { return traced_; }
  const std::vector<std::string>& trace() const { return trace_; }
  const Counts& counts() const { return counts_; }
  std::uint64_t digest() const { return digest_; }

 private:
  Millis now_ = 0;
  std::multimap<Millis, Task> steps_;
  Random random_;
  bool traced_;
  std::vector<std::string> trace_;
  Counts counts_;
  std::uint64_t digest_ = 0;
};

/// The steps of something that a crash can destroy. They do not run after that.
class Agenda {
 public:
  explicit Agenda(Schedule& schedule) : schedule_(schedule) {}

  void after(Millis delay, Task task) {
    schedule_.after(delay, [alive = std::weak_ptr(alive_), task = std::move(task)] {
      if (!alive.expired()) task();
    });
  }

 private:
  Schedule& schedule_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace parlor::sim
