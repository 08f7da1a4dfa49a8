#include "host/reloader.h"

#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "host/settings.h"
#include "net/periodic.h"
#include "platform/signals.h"

namespace parlor::host {

Reloader::Reloader(Content content, std::filesystem::path folder, bool watches, Offer offer)
    : content_(std::move(content)), folder_(std::move(folder)), watches_(watches), offer_(std::move(offer)) {
  thread_ = net::repeat(std::chrono::milliseconds(200), [this] { look(); });
}

void Reloader::ask(admin::WithReloaded done) {
  const std::scoped_lock lock(askers_mutex_);
  askers_.push_back(std::move(done));
}

/// It reads the files, since a Windows drive under WSL tells of no changes.
void Reloader::look() {
  std::vector<admin::WithReloaded> askers;
  {
    const std::scoped_lock lock(askers_mutex_);
    askers.swap(askers_);
  }
  const bool was_asked = platform::take_reload_signal() || !askers.empty();
  if (was_asked) complaints_.clear();
  if (!was_asked && !watches_) return;
  const admin::Reloaded reloaded = reload_all(was_asked);
  for (const admin::WithReloaded& done : askers) done(reloaded);
}

admin::Reloaded Reloader::reload_all(bool was_asked) {
  admin::Reloaded reloaded;
  report({}, [&] {
    for (const std::filesystem::path& game : script::find_games(folder_)) {
      report(game, [&] { reload(game, was_asked); });
      if (!complaints_[game]) reloaded.games.push_back(game.filename().string());
    }
  });
  for (const auto& [about, complaint] : complaints_) {
    if (complaint) reloaded.failures.push_back(quote_failure(*complaint));
  }
  return reloaded;
}

void Reloader::reload(const std::filesystem::path& game_folder, bool was_asked) {
  const script::GameFolder game = script::read_game(game_folder);
  Sighting& sighting = sightings_[game_folder];
  if (Data files = encode(game.files); files != sighting.files) {
    sighting = {std::move(files)};
    if (!was_asked) return;  // an editor may still be writing
  }
  if (std::exchange(sighting.was_tried, true) && !was_asked) return;
  Content changed = content_.with_lua(game_folder, game);
  // MySQL would commit a transaction in the middle to change a table.
  if (changed.handlers().tables() != content_.handlers().tables())
    throw SetupError(game_folder.string() + ": its tables have changed, which needs a restart of the server");
  content_ = std::move(changed);
  offer_(content_, game.name);
}

void Reloader::report(const std::filesystem::path& about, const std::function<void()>& attempt) {
  const std::optional<std::string> complaint = failure_of(attempt);
  if (std::exchange(complaints_[about], complaint) != complaint && complaint)
    log::error("not reloaded: {}", quote_failure(*complaint));
}

}  // namespace parlor::host
