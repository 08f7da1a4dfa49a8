#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "frontends/admin/reloaded.h"
#include "host/content.h"

namespace parlor::host {

/// Reads a folder of games again, on a thread of its own: when asked, after SIGUSR1, and if it watches, whenever a
/// file has changed. A game that does not load is logged, and not offered.
class Reloader {
 public:
  using Offer = std::function<void(const Content& changed, const std::string& folder_name)>;

  Reloader(Content content, std::filesystem::path folder, bool watches, Offer offer);

  /// Any thread may call this. `done` is called on the reloader's thread.
  void ask(admin::WithReloaded done);
  void stop() { thread_ = {}; }

 private:
  struct SeenFiles {
    Data files;
    bool was_tried = false;
  };

  void look();
  admin::Reloaded reload_all(bool was_asked);
  std::set<std::filesystem::path> game_folders() const;
  void reload(const std::filesystem::path& game_folder, bool was_asked);
  /// Logs what `attempt` throws, unless that is what it threw before.
  void report(const std::filesystem::path& about, const std::function<void()>& attempt);

  Content content_;
  std::filesystem::path folder_;
  bool watches_;
  Offer offer_;
  std::map<std::filesystem::path, SeenFiles> seen_;
  std::map<std::filesystem::path, std::optional<std::string>> failures_;
  std::mutex askers_mutex_;
  std::vector<admin::WithReloaded> askers_;
  std::jthread thread_;
};

}  // namespace parlor::host
