#pragma once

#include <map>

#include "games/arpg/arpg.h"
#include "room/session_sender.h"

namespace parlor::dialects::arpg {

namespace game = parlor::arpg;

/// Tells one client what happens around its hero, by appending frames to `out`. It must see every notice.
class Translator {
 public:
  void see_whole(Node room_view, std::string& out);
  void see(const Notice& notice, std::string& out);

  game::Character hero() const { return parlor::decode<game::Character>(hero_.node()); }

 private:
  void patch_hero(Node patch, std::string& out);
  void tell_status(std::string& out);
  void patch_entity(EntityId id, Node patch, std::string& out);

  std::int64_t seat_ = 0;
  Data hero_;
  std::string status_;  // This is the status that the client was last sent.
  std::map<EntityId, Data> entities_;
};

// These append the pages of lists.
void put_characters(std::string& out, Node character_list);
void put_map(std::string& out, const game::Tables& tables);
void put_skills(std::string& out, const game::Tables& tables);
void put_wares(std::string& out, const game::Tables& tables);
void put_bag(std::string& out, const game::Character& hero);

}  // namespace parlor::dialects::arpg
