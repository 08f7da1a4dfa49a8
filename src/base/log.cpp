#include "base/log.h"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <array>
#include <future>
#include <utility>

#include "base/json.h"
#include "base/secrets.h"
#include "base/text.h"
#include "parlor/fields.h"

namespace parlor::log {
namespace {

constexpr std::size_t max_queued_lines = 8192;  // Above this, the oldest lines are dropped.

std::shared_ptr<spdlog::logger> logger;
Format log_format = Format::text;

std::string json_string(std::string_view text) {
  return to_json((is_utf8(text) ? encode(text) : encode(quote_failure(text))).node());
}

spdlog::level::level_enum to_spdlog(Level level) {
  constexpr std::array levels{spdlog::level::trace, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  return levels.at(static_cast<std::size_t>(level));
}

}  // namespace

Output::Output(Level lowest, Format format) {
  log_format = format;
  spdlog::init_thread_pool(max_queued_lines, 1);
  logger = spdlog::create_async_nb<spdlog::sinks::stdout_color_sink_mt>("parlor");
  logger->set_pattern(format == Format::json ? R"({"time":"%Y-%m-%dT%T.%e%z","level":"%l",%v})"
                                             : "%Y-%m-%d %T.%e %^%-7l%$ %v");
  logger->set_level(to_spdlog(lowest));
}

Output::~Output() {
  // The logger is kept until its thread is joined, since ThreadSanitizer cannot see the reference counts inside spdlog.
  const std::shared_ptr<spdlog::logger> last = std::exchange(logger, nullptr);
  // A pipe that nobody reads must not keep a stopped server alive.
  const std::future<void> flushed = std::async(std::launch::async, spdlog::shutdown);
  if (flushed.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) std::_Exit(0);
}

bool enabled(Level level) { return logger && logger->should_log(to_spdlog(level)); }

void write(Level level, const About& about, std::string_view text) {
  const std::string line = without_secrets(text);
  if (log_format == Format::text) return logger->log(to_spdlog(level), std::string_view(line));
  std::string fields = R"("message":)" + json_string(line);
  if (!about.room.empty()) fields += R"(,"room":)" + json_string(about.room);
  if (!about.player.empty()) fields += R"(,"player":)" + json_string(about.player);
  logger->log(to_spdlog(level), std::string_view(fields));
}

}  // namespace parlor::log
