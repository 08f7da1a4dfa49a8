// Clients write and read a save slot. Each put carries a number of its own, and each version belongs to one put.
#include <set>

#include "services/saves/saves.h"
#include "sim/workload.h"

namespace parlor::sim {
namespace {

class Saves final : public Workload {
 public:
  explicit Saves(const Scene& scene) : scene_(scene) {}

  void act(Client& client) override {
    if (!client.player() || !scene_.schedule.percent(6)) return;
    if (scene_.schedule.percent(70)) {
      put(client, *client.player());
    } else {
      get(client, *client.player());
    }
  }

  void audit() override {
    for (auto& [player, slot] : slots_) {
      const std::int64_t version = check_read(player, on_disk(player).node(), slot.newest());
      require(version <= slot.possible_puts, "{}'s slot is at version {} after at most {} puts", player, version,
              slot.possible_puts);
      for (const auto& [at, put] : slot.puts_by_version) {
        require(!refused_.contains(put), "put {} was refused, and became version {} of {}'s slot", put, at, player);
      }
    }
  }

 private:
  struct Slot {
    std::map<std::int64_t, std::int64_t> puts_by_version;
    std::int64_t possible_puts = 0;  // This counts all puts that were not refused.

    std::int64_t newest() const { return puts_by_version.empty() ? 0 : puts_by_version.rbegin()->first; }
  };

  void put(Client& client, const std::string& player) {
    const std::int64_t put = ++puts_;
    ++slots_[player].possible_puts;
    const auto then = [this, player, put](const Answer& answer) {
      if (answer.status == Answer::Status::refused) {
        refused_.insert(put);
        --slots_[player].possible_puts;
      }
      if (!answer.done()) return;
      const std::int64_t version = field(answer.result.node(), "version").integer();
      assign(player, version, put);
      check_read(player, on_disk(player).node(), version);
      scene_.schedule.count("saves");
    };
    client.call({.route = "save.put", .args = fmt::format(R"({{"slot":"main","data":{}}})", put), .then = then});
  }

  void get(Client& client, const std::string& player) {
    const auto then = [this, player, known = slots_[player].newest()](const Answer& answer) {
      if (answer.done()) check_read(player, answer.result.node(), known);
    };
    client.call({"save.get", R"({"slot":"main"})", false, then});
  }

  Data on_disk(const std::string& player) const {
    return encode(services::saves::get_save(scene_.disk, player, "main"));
  }

  std::int64_t check_read(const std::string& player, Node save, std::int64_t known) {
    const std::int64_t version = field(save, "version").integer();
    require(version >= known, "{}'s slot is at version {}, after a client was told of {}", player, version, known);
    if (version > 0) assign(player, version, field(save, "data").integer());
    return version;
  }

  void assign(const std::string& player, std::int64_t version, std::int64_t put) {
    require(slots_[player].puts_by_version.emplace(version, put).first->second == put,
            "two puts made version {} of {}'s slot", version, player);
    require(versions_by_put_.emplace(put, version).first->second == version, "put {} was applied twice", put);
  }

  Scene scene_;
  std::int64_t puts_ = 0;
  std::map<std::string, Slot> slots_;  // The key is the player.
  std::map<std::int64_t, std::int64_t> versions_by_put_;
  std::set<std::int64_t> refused_;
};

}  // namespace

std::unique_ptr<Workload> save_workload(const Scene& scene) { return std::make_unique<Saves>(scene); }

}  // namespace parlor::sim
