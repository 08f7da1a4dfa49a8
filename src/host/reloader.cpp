#include "host/reloader.h"

#include <sstream>

#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "host/settings.h"
#include "net/periodic.h"
#include "platform/signals.h"

namespace parlor::host {

Reloader::Reloader(Content content, std::filesystem::path folder, bool watches, Offer offer)
    : content_(std::move(content)), folder_(std::move(folder)), watches_(watches), offer_(std::move(offer)) {
  thread_ = net::repeat(std::chrono::milliseconds(100), [this] { look(); });
}

void Reloader::ask(admin::WithReloaded done) {
  const std::scoped_lock lock(askers_mutex_);
  askers_.push_back(std::move(done));
}

/// It reads the files each time, because a Windows drive under WSL does not report changes.
void Reloader::look() {
  std::vector<admin::WithReloaded> askers;
  {
    const std::scoped_lock lock(askers_mutex_);
    askers.swap(askers_);
  }
  const bool was_asked = platform::take_reload_signal() || !askers.empty();
  if (was_asked) failures_.clear();
  if (!was_asked && !watches_) return;
  const admin::Reloaded reloaded = reload_all(was_asked);
  for (const admin::WithReloaded& done : askers) done(reloaded);
}

admin::Reloaded Reloader::reload_all(bool was_asked) {
  admin::Reloaded reloaded;
  report({}, [&] {
    for (const std::filesystem::path& game : game_folders()) {
      report(game, [&] { reload(game, was_asked); });
      if (!failures_[game]) reloaded.games.push_back(game.filename().string());
    }
  });
  for (const auto& [about, failure] : failures_) {
    if (failure) reloaded.failures.push_back(quote_failure(*failure));
  }
  return reloaded;
}

/// A mistake in a C# file can hide that its folder holds a game, and must still be reported.
std::set<std::filesystem::path> Reloader::game_folders() const {
  const std::vector<std::filesystem::path> found = script::find_games(folder_);
  std::set<std::filesystem::path> folders(found.begin(), found.end());
  for (const std::filesystem::path& folder : content_.csharp_folders()) {
    if (std::filesystem::exists(folder)) folders.insert(folder);
  }
  return folders;
}

void Reloader::reload(const std::filesystem::path& game_folder, bool was_asked) {
  const script::GameFolder game = script::read_game(game_folder);
  SeenFiles& seen = seen_[game_folder];
  if (Data files = encode(game.files); files != seen.files) {
    seen = {std::move(files)};
    if (!was_asked) return;  // An editor may still be writing.
  }
  if (std::exchange(seen.was_tried, true) && !was_asked) return;
  Content changed = content_.with_folder(game);
  // MySQL would commit a transaction in the middle to change a table.
  if (changed.handlers().tables() != content_.handlers().tables())
    throw SetupError(game_folder.string() + ": its tables have changed, which needs a restart of the server");
  content_ = std::move(changed);
  offer_(content_, game.name);
}

void Reloader::report(const std::filesystem::path& about, const std::function<void()>& attempt) {
  const std::optional<std::string> failure = failure_of(attempt);
  if (std::exchange(failures_[about], failure) == failure || !failure) return;
  // A compiler gives one line for each error.
  std::istringstream lines(*failure);
  for (std::string line; std::getline(lines, line);) log::error("not reloaded: {}", quote_failure(line));
}

}  // namespace parlor::host
