// The load generator. It loads one server on loopback, and prints its figures as a line of JSON.
#include <cstdio>
#include <map>
#include <sstream>

#include "bench/relay/load/usage.h"
#include "bench/relay/load/workload.h"
#include "bench/support/program.h"

namespace parlor::bench {
namespace {

constexpr const char* usage = R"(usage: relay_load KEY=VALUE...
  protocol=floor|parlor|parlor_websocket|colyseus tls=true|false port=N pid=N[,N...] [rooms=ID,ID...]
  [tls_version=1.3|1.2] [tls_group=X25519|NAME] [tls_resume=false|true]
  clients=N warm_seconds=N seconds=N, and one of
    workload=paced messages_a_second=N
    workload=pipelined in_flight=N
    workload=silent
    workload=pinging heartbeat_seconds=N
    workload=connecting)";

class Options {
 public:
  explicit Options(const Arguments& arguments) {
    for (const std::string& argument : arguments) {
      const std::size_t equals = argument.find('=');
      values_[argument.substr(0, equals)] = argument.substr(equals + 1);
    }
  }

  std::string text(const std::string& key) const {
    if (!values_.contains(key)) throw std::runtime_error("no " + key + " was given\n" + usage);
    return values_.at(key);
  }

  std::string text_or(const std::string& key, const std::string& fallback) const {
    return values_.contains(key) ? values_.at(key) : fallback;
  }

  std::vector<std::string> list(const std::string& key) const {
    std::vector<std::string> items;
    std::istringstream given(values_.contains(key) ? values_.at(key) : "");
    for (std::string item; std::getline(given, item, ',');) items.push_back(item);
    return items;
  }

  template <class Number = double>
  Number number(const std::string& key) const {
    const double value = std::strtod(text(key).c_str(), nullptr);
    if (!(value > 0)) throw std::runtime_error(key + " must be a number above 0");
    return static_cast<Number>(value);
  }

 private:
  std::map<std::string, std::string> values_;
};

Protocol protocol_named(const std::string& name) {
  if (name == "floor") return Protocol::floor;
  if (name == "parlor") return Protocol::parlor;
  if (name == "parlor_websocket") return Protocol::parlor_websocket;
  if (name == "colyseus") return Protocol::colyseus;
  throw std::runtime_error("no protocol is named " + name);
}

std::shared_ptr<TlsContext> tls_context(const Options& options) {
  if (options.text("tls") != "true") return nullptr;
  return std::make_shared<TlsContext>(options.text_or("tls_version", "1.3"), options.text_or("tls_group", "X25519"),
                                      options.text_or("tls_resume", "false") == "true");
}

std::unique_ptr<Workload> start_workload(const Options& options) {
  const Target target{protocol_named(options.text("protocol")),
                      {options.number<std::uint16_t>("port"), tls_context(options)},
                      options.list("rooms")};
  const auto clients = options.number<std::size_t>("clients");
  const std::string name = options.text("workload");
  if (name == "paced") return paced(target, clients, options.number("messages_a_second"));
  if (name == "pipelined") return pipelined(target, clients, options.number<std::size_t>("in_flight"));
  if (name == "silent") return silent(target, clients);
  if (name == "pinging")
    return pinging(target, clients, std::chrono::duration<double>(options.number("heartbeat_seconds")));
  if (name == "connecting") return connecting(target, clients);
  throw std::runtime_error("no workload is named " + name);
}

Histogram run_for(Workload& workload, double seconds) {
  Histogram latencies;
  for (const Clock::time_point start = Clock::now(); seconds_since(start) < seconds;) workload.turn(latencies);
  return latencies;
}

void measure(const Options& options) {
  Processes server;
  for (const std::string& pid : options.list("pid")) server.push_back(std::stoi(pid));
  const double empty_bytes = resident_bytes_of(server);
  const std::unique_ptr<Workload> workload = start_workload(options);

  const Clock::time_point warm_start = Clock::now();
  const double others_before = cpu_seconds_of_others(server);
  run_for(*workload, options.number("warm_seconds"));

  const double cpu_before = cpu_seconds_of(server);
  const Clock::time_point start = Clock::now();
  const Histogram latencies = run_for(*workload, options.number("seconds"));
  const double seconds = seconds_since(start);
  const double cpu = cpu_seconds_of(server) - cpu_before;
  const double grown_bytes = resident_bytes_of(server) - empty_bytes;
  const double others = cpu_seconds_of_others(server) - others_before;

  const auto count = static_cast<double>(latencies.count());
  std::printf(R"({"cpu_us":%.4f,"per_s":%.0f,"p50_us":%.1f,"p99_us":%.1f,"rss_per_conn":%.0f,)"
              R"("server_cpu":%.6f,"other_cpu":%.2f})"
              "\n",
              count > 0 ? cpu * 1e6 / count : 0, count / seconds, latencies.microseconds_at(0.5),
              latencies.microseconds_at(0.99), grown_bytes / options.number("clients"), cpu / seconds,
              others / seconds_since(warm_start));
}

}  // namespace
}  // namespace parlor::bench

int main(int argc, char** argv) {
  try {
    parlor::bench::measure(parlor::bench::Options({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
