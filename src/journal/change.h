#pragma once

#include "journal/outbox.h"
#include "journal/seat_data_store.h"
#include "match/room_state.h"
#include "store/tables/matches.h"
#include "store/tables/rooms.h"

namespace parlor::journal {

/// What one input does to the database. It only writes, and touches no row that a service could hold for long.
struct Change {
  struct Claim {
    std::int64_t id;
    std::int64_t version;
  };

  std::string room;
  const SeatDataStore* seat_data;

  std::optional<store::Entry> entry{};
  std::optional<MemberId> departure{};
  std::vector<std::pair<MemberId, std::string>> arrivals{};  // Each comes with its player.
  std::optional<Claim> claimed_character{};
  std::vector<std::pair<std::int64_t, std::string>> sealed_characters{};
  std::optional<std::int64_t> released_character{};
  std::optional<store::StoredMatch> match{};
  std::vector<std::pair<std::int64_t, Announcement>> announcements{};
  std::vector<std::int64_t> deleted_journals{};
  std::optional<std::int64_t> pruned_journal{};
  std::optional<store::Snapshot> snapshot{};
  bool closes_room = false;

  store::WriteCount count{};

  void save_character(const std::optional<match::SavedCharacter>& character);
  void operator()(store::Sql& sql) const;
};

}  // namespace parlor::journal
