// A small action RPG, and the example of a world. docs/arpg.md has its rules and messages.
#pragma once

#include "games/arpg/monsters.h"
#include "games/arpg/shop.h"
#include "games/arpg/skills.h"

namespace parlor::arpg {

struct Walk {
  static constexpr std::string_view name = "walk";
  Vec to{};
};
PARLOR_FIELDS(Walk, to)

struct TablesQuery {
  static constexpr std::string_view name = "tables";
};

enum class EntityKind { hero, monster, projectile };
PARLOR_ENUM(EntityKind, hero, monster, projectile)

class Arpg {
 public:
  static constexpr Info info{.name = "arpg", .drop_in = true, .tick_rate = tick_rate, .sight = sight};

  struct Options {};
  struct Creation {};
  struct Control {
    Vec move{};
  };
  struct Entity {
    static constexpr bool packed = true;
    EntityKind kind = EntityKind::hero;
    std::string name{};
    Vec at{};
    int life = 0;
    int max_life = 0;
    int level = 0;
    std::optional<Deed> deed{};
    bool guest = false;
  };
  using State = arpg::State;
  using Character = arpg::Character;
  using View = Character;
  using Command = std::variant<Walk, Cast, Buy, Sell, Equip>;
  using Event = std::variant<Kill>;
  using Query = std::variant<TablesQuery>;

  explicit Arpg(const Files& files) : land_(read_tables(files)) {}
  const Tables& answer(const TablesQuery&) const { return land_; }

  int seats(const Options&) const { return land_.world.seats; }
  State setup(const Options&, Step& step) const;
  void on_resume(State& state, Step& step) const;

  Character create(const Creation&) const;
  void enter(State& state, Seat seat, const std::string& name, const Character& character, Step& step) const;
  static void on_seat(State& state, Seat seat, SeatChange change, Step& step);
  static const Character& character(const State& state, Seat seat) { return state.heroes[seat]->character; }

  Verdict check(const State& state, Seat seat, const Command& command) const;
  void apply(State& state, Seat seat, const Command& command, Step& step) const;
  static void vet(const Control& control);
  void steer(State& state, Seat seat, const Control& control, Step& step) const;
  void tick(State& state, Step& step) const;

  static const View& view(const State& state, Viewer viewer) { return character(state, viewer.value()); }
  void show(const State& state, Scene<Entity>& scene) const;

 private:
  Land land_;
};
PARLOR_FIELDS(Arpg::Control, move)
PARLOR_FIELDS(Arpg::Entity, kind, name, at, life, max_life, level, deed, guest)

}  // namespace parlor::arpg
