#include "cli/serve.h"

#include <fstream>
#include <iostream>

#include "base/failure.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/banner.h"
#include "cli/discovery.h"
#include "cli/unity_files.h"
#include "platform/process.h"
#include "platform/signals.h"

namespace parlor::cli {
namespace {

/// The file is written under another name and renamed, so that whoever waits for it never reads half of it.
void write_ready_file(const std::filesystem::path& path, const host::Ports& ports) {
  std::string ready;
  Writer out(ready);
  out.map(1).text("ports").map(ports.size());
  for (const auto& [name, port] : ports) out.text(name).integer(port);

  const std::filesystem::path temporary = path.string() + ".tmp";
  if (!(std::ofstream(temporary) << to_json(Node(ready)) << '\n' << std::flush)) {
    throw host::SetupError("cannot write the --ready-file " + path.string());
  }
  std::filesystem::rename(temporary, path);
}

/// The server itself needs none of these files, so it goes on if it cannot write them.
void update_unity_files(const script::GameFolder& folder, const script::LoadedFolder& loaded) {
  if (folder.form != script::GameFolder::Form::csharp) return;
  const std::optional<std::string> failure = failure_of([&] {
    for (const std::filesystem::path& file : write_unity_files(folder, loaded))
      log::info("wrote {}", quote(file.string()));
  });
  if (failure) log::warning("the generated code is out of date: {}", quote_failure(*failure));
}

/// Returns on the stop signal. A node that is expelled starts again as a new one, on the same ports, as soon as it can.
void keep_serving(std::optional<host::Server>& server, host::Settings settings, const host::Content& content) {
  constexpr std::chrono::milliseconds pause{100};
  settings.any_ports = false;
  for (const auto& [name, port] : server->ports()) settings.ports[name] = port;
  bool was_drained = false;
  for (std::optional<std::string> last_failure; !platform::wait_for_stop_signal(server ? pause : 10 * pause);) {
    if (server && !server->expelled()) continue;
    if (server) was_drained = server->draining();
    server.reset();
    const std::optional<std::string> failure = failure_of([&] { server.emplace(settings, content); });
    if (failure && failure != last_failure) log::error("cannot join the cluster again yet: {}", *failure);
    last_failure = failure;
    if (server && was_drained) server->drain();
  }
}

}  // namespace

void serve(const host::Settings& settings, host::Content content, bool trace, const std::filesystem::path& ready_file) {
  settings.check();
  platform::catch_stop_signal();
  platform::catch_reload_signal();
  const log::Output logging(trace ? log::Level::trace : log::Level::info, settings.log_format);
  platform::prepare_process();
  if (settings.rooms.follow_edits) content.begin_editing(update_unity_files);
  std::optional<host::Server> server(std::in_place, settings, content);
  host::Ports ports = server->ports();
  const auto discovery = settings.lan ? start_discovery(settings, ports) : nullptr;
  if (discovery) ports.emplace("discovery", discovery->port());
  if (!ready_file.empty()) write_ready_file(ready_file, ports);
  if (settings.log_format == log::Format::text) {
    std::cout << banner(settings, ports) << std::flush;
  } else {
    log::info("Parlor " PARLOR_VERSION " is ready, with the http port {} and the admin port {}", ports.at("http"),
              ports.at("admin"));
  }
  keep_serving(server, settings, content);
  log::info("stopping");
}

}  // namespace parlor::cli
