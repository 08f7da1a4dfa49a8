// Clients create characters and take them from instance to instance of `arpg`. The workload keeps its own books on
// each: wherever a character is, it must have what it began with, plus its loot, plus each of its stored trades once.
#include <set>

#include "games/arpg/arpg.h"
#include "sim/workload.h"
#include "store/sealed.h"

namespace parlor::sim {
namespace {

class Worlds final : public Workload {
 public:
  explicit Worlds(const Scene& scene)
      : scene_(scene), dice_(scene.schedule), eagerness_(dice_.percent(30) ? dice_.one_of({60, 100}) : 0) {}

  void act(Client& client) override {
    if (!client.player() || !client.idle() || !dice_.percent(eagerness_)) return;
    if (client.room()) {
      if (instances_.contains(*client.room()) && dice_.percent(4)) client.call({"room.leave"});
      return;
    }
    std::vector<Hero*> own;
    for (auto& [id, hero] : heroes_) {
      if (hero.player == client.player()) own.push_back(&hero);
    }
    if (own.empty() || dice_.percent(8)) return create(client);
    if (dice_.percent(3)) {
      remove(client, *dice_.pick(own));
    } else {
      enter(client, *dice_.pick(own));
    }
  }

  void committed(const match::RoomState& state, const match::Input* cause) override {
    if (!state.info().is_world()) return;
    const match::RoomData& data = state.data();
    std::set<std::int64_t> present;
    for (const match::Member& member : data.members) {
      const std::int64_t id = character_of(data.chairs[*member.seat].stay);
      const Data character = state.data_of_stay(*member.seat);
      Hero& hero = heroes_.at(id);
      present.insert(id);
      require(hero.player == member.who.player, "{} is played by {}, whose it is not", hero.name, member.who.player);
      if (hero.room != data.room) admit(hero, data.room, character);
      const auto* act = cause && cause->member == member.id ? std::get_if<match::Act>(&cause->action) : nullptr;
      if (act) book_trade(hero, act->command.node());
      const int kills = check_books(hero, character.node());
      require(std::exchange(hero.kills, kills) <= kills, "{} has lost loot", hero.name);
    }
    require(present.size() == data.members.size(), "a character has two seats in room {}", data.room);
    for (const std::int64_t id : std::exchange(instances_[data.room], present)) {
      if (!present.contains(id)) heroes_.at(id).room.clear();
    }
  }

  void transaction_ended() override {
    if (eagerness_ == 0) return;
    const std::map<std::int64_t, Stay> stays = read_stays();
    std::set<std::int64_t> stored;
    scene_.disk.each("SELECT id, player, name, room, data FROM parlor_characters", {}, [&](const store::Row& row) {
      stored.insert(row.integer(0));
      const Hero& hero = heroes_.try_emplace(row.integer(0), Hero{row.text(1), row.text(2)}).first->second;
      const Stay stay = stays.contains(row.integer(0)) ? stays.at(row.integer(0)) : Stay{.data = row.text(4)};
      require(stay.room == row.bytes(3), "{} has a stay in '{}', and is marked as in '{}'", hero.name, stay.room,
              row.bytes(3));
      require(hero.room == (stay.is_seated ? stay.room : ""), "{} is in room '{}', and its stay is not", hero.name,
              hero.room);
      const int kills = check_books(hero, store::unseal(stay.data));
      require(!hero.room.empty() || kills == hero.kills, "{} has left its loot behind", hero.name);
    });
    for (const auto& [id, hero] : heroes_) {
      require(stored.contains(id) || (hero.doomed && hero.room.empty()), "{} has vanished", hero.name);
    }
  }

  void audit() override { require(read_stays().empty(), "a character has not been handed back"); }

  void heard(const Client& client, std::string_view topic, Node /*data*/) override {
    if (topic != "tick") return;
    for (const auto& [id, entity] : client.entities()) {
      for (const arpg::Item& item : tables_.items) {
        require(entity.encoded().find(item.id) == std::string::npos, "client {} is shown an inventory: {}",
                client.number(), entity.node());
      }
    }
  }

 private:
  struct Hero {
    std::string player;
    std::string name;
    std::string room{};
    std::string last_room{};
    int entries = 0;
    bool doomed = false;
    int kills = 0;
    int traded_gold = 0;
    std::map<std::string, int> traded_items{};
  };

  struct Stay {
    std::string room{};
    std::string data{};
    bool is_seated = false;
  };

  /// Returns them by their characters.
  std::map<std::int64_t, Stay> read_stays() {
    std::map<std::int64_t, Stay> stays;
    scene_.disk.each(
        "SELECT id, subject, room, data, node IS NULL AND due_at IS NULL FROM parlor_tasks WHERE kind = 'character'",
        {}, [&](const store::Row& row) {
          const std::int64_t character = store::unseal(row.bytes(1)).integer();
          characters_of_stays_[row.integer(0)] = character;
          require(stays.emplace(character, Stay{row.text(2), row.text(3), row.integer(4) != 0}).second,
                  "character {} has two stays", character);
        });
    return stays;
  }

  std::int64_t character_of(std::int64_t stay) {
    if (!characters_of_stays_.contains(stay)) read_stays();
    return characters_of_stays_.at(stay);
  }

  void create(Client& client) {
    const auto then = [](const Answer& answer) { require(answer.error != "name_taken", "a creation ran twice"); };
    client.call({"character.create", fmt::format(R"({{"game":"arpg","name":"hero{}"}})", ++names_), true, then});
  }

  static void remove(Client& client, Hero& hero) {
    hero.doomed = true;
    client.call({"character.delete", fmt::format(R"({{"game":"arpg","name":"{}"}})", hero.name)});
  }

  void enter(Client& client, const Hero& hero) {
    const auto then = [&hero, entries = hero.entries](const Answer& answer) {
      require(!answer.done() || hero.entries > entries, "{} is said to have entered, and has not", hero.name);
    };
    const bool picks_room = !instances_.empty() && dice_.percent(50);
    const std::string room = picks_room ? fmt::format(R"(,"room":"{}")", dice_.pick(instances_).first) : "";
    client.call({"world.enter", fmt::format(R"({{"game":"arpg","character":"{}"{}}})", hero.name, room), true, then});
  }

  void admit(Hero& hero, const std::string& room, const Data& character) {
    require(hero.room.empty(), "{} is in the rooms {} and {}", hero.name, hero.room, room);
    require(check_books(hero, character.node()) == hero.kills, "{} enters with other loot than it left with",
            hero.name);
    dice_.count(++hero.entries == 1 || hero.last_room == room ? "entries to a world" : "changes of instance");
    hero.room = hero.last_room = room;
  }

  void book_trade(Hero& hero, Node command) {
    const std::string_view verb = field(command, "do").text();
    if (verb != "buy" && verb != "sell") return;
    const arpg::Item& item = *arpg::find(tables_.items, field(command, "item").text());
    const int count = decode<int>(field(command, "count"));
    hero.traded_gold += verb == "buy" ? -count * item.price : count * item.resale;
    hero.traded_items[item.id] += verb == "buy" ? count : -count;
    dice_.count("trades");
  }

  /// Returns its number of kills. There is one species, and it always drops its item.
  int check_books(const Hero& hero, Node stored) const {
    const auto character = decode<arpg::Character>(stored);
    const arpg::Species& prey = tables_.monsters.front();
    const int kills = character.experience / prey.experience;
    bool balanced = character.gold == tables_.world.gold + kills * prey.gold + hero.traded_gold;
    for (const arpg::Item& item : tables_.items) {
      const int traded = hero.traded_items.contains(item.id) ? hero.traded_items.at(item.id) : 0;
      balanced = balanced && character.count_of(item.id) == traded + (item.id == prey.drop ? kills : 0);
    }
    require(balanced, "{}'s gold and items are not those of its loot and trades: {}", hero.name, stored);
    return kills;
  }

  Scene scene_;
  Schedule& dice_;
  int eagerness_;
  arpg::Tables tables_ = arpg::read_tables(playbook_of("arpg").rules->files());
  int names_ = 0;
  std::map<std::int64_t, std::int64_t> characters_of_stays_;
  std::map<std::int64_t, Hero> heroes_;                      // The key is the character's id.
  std::map<std::string, std::set<std::int64_t>> instances_;  // This has the characters in each room.
};

}  // namespace

std::unique_ptr<Workload> world_workload(const Scene& scene) { return std::make_unique<Worlds>(scene); }

}  // namespace parlor::sim
