#include "services/registry.h"
#include "services/saves/saves.h"

namespace parlor::services::saves {
namespace {

struct GetArgs {
  std::string slot;
};
PARLOR_FIELDS(GetArgs, slot)

void list(Call<SaveList> call, const NoArgs& /*args*/) {
  call.query([player = call.who().player](store::Sql& sql) { return list_saves(sql, player); });
}

void get(Call<SaveSlot> call, const GetArgs& args) {
  call.query([player = call.who().player, args](store::Sql& sql) { return get_save(sql, player, args.slot); });
}

void put(Call<SlotVersion> call, const PutArgs& args) {
  call.transact([player = call.who().player, args, now = call.unix_time(), take_space = call.space_taker()](
                    store::Sql& sql) { return put_save(sql, player, args, now, take_space); });
}

void erase(Call<NoResult> call, const SlotArgs& args) {
  call.transact([player = call.who().player, args](store::Sql& sql) { return delete_save(sql, player, args); });
}

}  // namespace

void install(Registry& registry) {
  registry.schema.add(5, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_saves (
         player {key} NOT NULL, slot {key} NOT NULL, version BIGINT NOT NULL, data {blob} NOT NULL,
         PRIMARY KEY (player, slot)) {table})",
                         });
  registry.schema.add(
      6,
      {
          R"(CREATE TABLE IF NOT EXISTS parlor_save_versions (player {key} PRIMARY KEY, highest BIGINT NOT NULL) {clustered})",
      });

  registry.delete_with_player("parlor_saves");
  registry.delete_with_player("parlor_save_versions");

  registry.add_route("save.list", list);
  registry.add_route("save.get", get);
  registry.add_route("save.put", put);
  registry.add_route("save.delete", erase);
}

}  // namespace parlor::services::saves
