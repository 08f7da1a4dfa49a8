#include "journal/recovery.h"

#include "base/failure.h"
#include "base/log.h"
#include "base/rerun.h"
#include "base/text.h"
#include "journal/frame_pages.h"
#include "journal/set_aside.h"
#include "match/format_5.h"
#include "match/validation.h"
#include "replication/replicator.h"
#include "store/sealed.h"
#include "store/tables/rules.h"

namespace parlor::journal {
namespace {

const std::shared_ptr<const Rules>& rules_named(const match::Catalog& games, const std::string& name) {
  const auto found = games.find(name);
  if (found == games.end()) throw std::runtime_error(game_is_missing(name));
  return found->second;
}

/// Makes games again from the stored files of earlier versions.
class StoredRules {
 public:
  explicit StoredRules(store::Sql& sql) : sql_(sql) {}

  std::shared_ptr<const Rules> of(const std::shared_ptr<const Rules>& current, Node saved_state) {
    const std::string hash = match::RoomState::rules_hash_of(saved_state);
    if (hash == current->hash()) return current;
    std::shared_ptr<const Rules>& rules = made_[{current.get(), hash}];
    if (rules) return rules;
    const std::optional<std::string> sealed = store::find_rules_files(sql_, hash);
    if (!sealed) throw std::runtime_error("the files that its game was made from are not stored");
    const Node stored = store::unseal(*sealed);
    auto files = decode<Files>(stored);
    const bool names_no_reader = hash == digest(stored.encoded());
    for (File& file : files) file.is_of_format_5 = names_no_reader;
    rules = current->with_files(std::move(files));
    return rules;
  }

 private:
  store::Sql& sql_;
  std::map<std::pair<const Rules*, std::string>, std::shared_ptr<const Rules>> made_;
};

void require_version(const Rules& rules, std::int64_t version) {
  if (version == rules.info().rules_version) return;
  throw std::runtime_error(fmt::format("its journal is for version {} of the rules, and this server has version {}",
                                       version, rules.info().rules_version));
}

/// Runs a match's stored frames in step with its journal, whose entries have the time of the frame before them.
class FrameReplay {
 public:
  FrameReplay(store::Sql& sql, match::RoomState& state) : sql_(sql), state_(state) {}

  void run_until(Millis time) {
    while (state_.runs_frames() && state_.next_tick_time() <= time) {
      if (!run_next()) throw std::runtime_error(fmt::format("its frame {} is missing", state_.data().tick + 1));
    }
  }

  /// Returns false if there is none.
  bool run_next() {
    if (!state_.runs_frames()) return false;
    if (next_ == page_.frames.size()) {
      page_ = read_frame_page(sql_, state_.data().match_id.value(), state_.data().tick + 1);
      next_ = 0;
    }
    if (page_.frames.empty()) return false;
    const match::Input input{state_.data().time, 0, match::RunFrame{std::move(page_.frames[next_++])}};
    match::validate(input, state_);
    state_.apply(input);
    return true;
  }

 private:
  store::Sql& sql_;
  match::RoomState& state_;
  FramePage page_;
  std::size_t next_ = 0;
};

void replay(store::Sql& sql, match::RoomState& state, std::span<const store::Entry> entries, std::int64_t seq) {
  FrameReplay frames(sql, state);
  for (const store::Entry& entry : entries) {
    if (entry.seq != ++seq) throw std::runtime_error(fmt::format("entry {} of its journal is missing", seq));
    const Node saved = store::unseal(entry.sealed_input);
    auto input = decode<match::Input>(saved, Missing::keep_default);
    if (!state.data().is_past_format_5) match::format_5::read_character(saved, input);
    frames.run_until(input.time);
    match::validate(input, state);
    if (const Verdict refusal = state.check(input)) {
      throw std::runtime_error(fmt::format("entry {} of its journal is now refused with {}", seq, refusal->code));
    }
    state.apply(input);
  }
  while (frames.run_next()) continue;
  if (!entries.empty()) match::validate(state.data(), state.info());
}

match::RoomState moved_world(Node saved, const std::shared_ptr<const Rules>& rules) {
  match::RoomState moved = match::RoomState::upgraded(rules, saved, rules->info().rules_version);
  // Commands can come before ticks go on, and must not meet a state that does not fit the files.
  if (moved.data().phase == match::Phase::playing) moved.apply({.time = moved.data().time, .action = match::Resume{}});
  replication::Replicator::make(moved);  // This tries the view of each member.
  return moved;
}

/// A match finishes under the files that it began with. A world never finishes, so it moves to the current ones if
/// it can.
RecoveredRoom recover(store::Sql& sql, const store::StoredRoom& stored, const match::Catalog& games,
                      StoredRules& stored_rules, MarkIfGuest mark_if_guest) {
  const auto& rules = rules_named(games, stored.snapshot.game);
  if (!stored.entries.empty()) require_version(*rules, stored.snapshot.rules_version);
  const Node saved = Journal::state_in(stored.snapshot);
  const auto version = static_cast<int>(stored.snapshot.rules_version);
  const bool is_older = version != rules->info().rules_version && rules->has_upgrade();
  const auto replayed = [&] {
    match::RoomState state = is_older ? match::RoomState::upgraded(rules, saved, version)
                                      : match::RoomState(stored_rules.of(rules, saved), saved);
    // The clients go on with the rules that the match began under, so their judge has to do the same.
    if (state.runs_frames() && rules->is_judge()) require_version(*rules, stored.snapshot.rules_version);
    replay(sql, state, stored.entries, stored.snapshot.seq);
    return state;
  };
  const auto moved_or_staying = [&] {
    // With nothing to replay, a world needs its earlier files only if it has to stay on them.
    const Data latest = is_older || !stored.entries.empty() ? replayed().save() : Data(saved);
    std::optional<match::RoomState> moved;
    const auto failure = failure_of([&] { moved = moved_world(latest.node(), rules); });
    if (!failure) return std::move(*moved);
    match::RoomState staying = is_older ? match::RoomState(stored_rules.of(rules, saved), saved) : replayed();
    log::warning({.room = staying.data().room, .game = rules->info().name, .cause = *failure},
                 "room {} stays on its version of {}: {}", quote(staying.data().room), rules->info().name,
                 quote_failure(*failure));
    return staying;
  };
  const bool moves_on = rules->info().is_world() && match::RoomState::rules_hash_of(saved) != rules->hash();
  match::RoomState state = moves_on ? moved_or_staying() : replayed();
  state.mark_guests([&](Player& who) { mark_if_guest(sql, who); });
  const bool was_converted = state.leave_format_5();
  Journal journal(stored, state, was_converted);
  return {std::move(state), std::move(journal)};
}

}  // namespace

RecoveredRooms recover_rooms(store::Sql& sql, const match::Catalog& games, const cluster::Shards& shards,
                             MarkIfGuest mark_if_guest) {
  const Rerun rerun;
  StoredRules stored_rules(sql);
  RecoveredRooms recovered;
  const auto is_wanted = [&](std::string_view room) { return shards[cluster::shard_of(room)]; };
  for (const store::StoredRoom& stored : store::load_rooms(sql, is_wanted)) {
    const auto failure =
        failure_of([&] { recovered.rooms.push_back(recover(sql, stored, games, stored_rules, mark_if_guest)); });
    if (!failure) continue;
    sql.number("SELECT 1");  // This throws if it was the database that failed.
    recovered.failures.emplace(stored.snapshot.room, *failure);
  }
  return recovered;
}

std::int64_t verify_match(store::Sql& sql, const match::Catalog& games, std::string_view match_id) {
  const std::optional<store::StoredMatch> match = store::find_match(sql, match_id);
  if (!match) throw std::runtime_error("no finished match has the id " + quote(match_id));
  if (match->rules_version == 0)
    throw std::runtime_error("the match outgrew its recording, or its rules changed midway");
  const auto& rules = rules_named(games, match->game);
  require_version(*rules, match->rules_version);

  const std::vector<store::Entry> entries = store::load_entries(sql, match->journal, 0, INT32_MAX);
  if (entries.empty() || entries.front().seq != 0) throw std::runtime_error("the start of its journal is missing");
  const Rerun rerun;
  const Node saved = store::unseal(entries.front().sealed_input);
  match::RoomState state(StoredRules(sql).of(rules, saved), saved);
  replay(sql, state, std::span(entries).subspan(1), 0);
  if (!ends_as_stored(state, *match)) {
    throw std::runtime_error("run again, the match does not end in the stored state");
  }
  const std::int64_t frames = state.data().frames ? state.data().tick : 0;
  return std::ssize(entries) - 1 + frames;
}

}  // namespace parlor::journal
