#include "frontends/admin/operations.h"

#include "base/log.h"
#include "base/text.h"

namespace parlor::admin {

void fail_operation(const Done& done, const std::string& failure) {
  log::error("an admin operation has failed: {}", quote_failure(failure));
  done(Outcome::refusal({"unavailable", "the server has failed in this operation; its log has the cause"}));
}

std::function<void(const std::optional<Outcome>&)> ending(const Done& done) {
  return later(done, [done](const std::optional<Outcome>& outcome) {
    done(outcome ? *outcome : Outcome::refusal(store::unavailable()));
  });
}

net::Loop::Task with_patience(net::Loop& loop, Millis patience_ms, net::Loop::Task then) {
  struct Wait {
    net::Loop::Task then;
    net::Timer timer{[this] { end(); }};

    void end() {
      timer.stop();
      if (then) std::exchange(then, nullptr)();
    }
  };
  const auto wait = std::make_shared<Wait>();
  wait->then = std::move(then);
  wait->timer.start(loop, patience_ms);
  return [wait] { wait->end(); };
}

std::string optional_reason(const std::optional<std::string>& given) {
  return !given || given->empty() ? "" : required_reason(*given);
}

std::string required_reason(const std::string& given) {
  constexpr std::size_t max_characters = 200;
  if (!is_label(given, max_characters)) throw BadValue("reason: expected 1 to 200 printable characters");
  return given;
}

}  // namespace parlor::admin
