#include "platform/process.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string_view>
#include <tuple>

namespace parlor::platform {

void prepare_process() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

int open_file_limit() { return static_cast<int>(sysconf(_SC_OPEN_MAX)); }

void lower_thread_priority() {
  // With SCHED_IDLE, hashing a password would take many seconds on a busy machine, and the loops would gain nothing.
  constexpr int niceness = 12;
  const sched_param no_priority{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
  std::ignore = nice(niceness);  // On Linux this affects only the calling thread.
}

std::vector<std::string> environment_variable_names() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos) names.emplace_back(text.substr(0, equals));
  }
  return names;
}

std::string environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): Parlor never sets a variable.
  return value ? value : "";
}

}  // namespace parlor::platform
