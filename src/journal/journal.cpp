#include "journal/journal.h"

#include <algorithm>

#include "base/assert.h"
#include "base/patch.h"
#include "replication/view.h"
#include "store/sealed.h"

namespace parlor::journal {
namespace {

using match::RoomData;
using match::RoomState;

constexpr std::int64_t inputs_between_snapshots = 64;
constexpr std::int64_t max_recording_bytes = 8 << 20;

struct SavedRoom {
  std::optional<Journal::Recording> recording;
  Data table;  // This is the RoomState, under the key that stored snapshots have.
};
PARLOR_FIELDS(SavedRoom, recording, table)

struct Ending {
  Data state;
  std::optional<Result> result;
};
PARLOR_FIELDS(Ending, state, result)

Data ending_of(const RoomState& state) { return encode(Ending{state.save_match(), state.data().result}); }

Data watchers_view_of(const RoomState& state) { return encode(replication::match_view_of(state, std::nullopt)); }

std::vector<Participant> people_in_match(const RoomData& data) {
  std::vector<Participant> people;
  for (Seat seat = 0; seat < std::ssize(data.players); ++seat) {
    const Player& who = data.players[seat];
    if (match::is_bot(who)) continue;
    people.push_back({.player = who.player,
                      .name = who.name,
                      .side_won = std::ranges::count(data.result->winners, seat) > 0,
                      .quit = std::ranges::count(data.quitters, seat) > 0,
                      .excused = std::ranges::count(data.excused, seat) > 0});
  }
  return people;
}

void add_members(Change& change, const Journal::Applied& applied) {
  for (const MemberId member : applied.effects.arrivals)
    change.arrivals.emplace_back(member, applied.state.data().find(member)->who.player);
  if (applied.effects.departure) change.departure = applied.effects.departure->member;
}

/// A character is stored with each of its commands too, so that a purchase outlives even a room that is set aside.
void add_characters(Change& change, const JournalContext& context, const Journal::Applied& applied) {
  const auto& [time, member, action] = applied.input;
  if (applied.effects.character_entered) {
    const auto& join = std::get<match::Join>(action);
    change.claimed_character = {join.character->id, join.character->version};
    change.announcements.emplace_back(context.ids.new_id(),
                                      CharacterEntered{join.who.player, context.clock.unix_time()});
  }
  if (const std::optional<match::SavedCharacter>& departed = applied.effects.departed_character) {
    change.save_character(departed);
    change.released_character = departed->id;
  }
  if (std::holds_alternative<match::Act>(action))
    change.save_character(applied.state.character(*applied.state.data().find(member)->seat));
}

/// A player who stays hears the result from the room. One who goes with no link, or had gone before the end, has to be
/// told later.
void add_missed_result(Change& change, const JournalContext& context, const Journal::Applied& applied) {
  const RoomData& data = applied.state.data();
  const std::optional<match::Effects::Departure>& departure = applied.effects.departure;
  if (data.last_match == Data() || !(departure || applied.effects.match_ended || data.closed)) return;
  const std::optional<std::string> match_id = decode<match::FinishedMatch>(data.last_match.node()).match_id;
  if (!match_id) return;

  ResultMissed missed{*match_id, applied.effects.earlier_quitters};
  if (departure && departure->lacks_result && departure->reason != match::Leave().reason)
    missed.players.push_back(departure->who.player);
  for (const match::Member& member : data.members) {
    if (data.closed && member.may_lack_result && !member.online) missed.players.push_back(member.who.player);
  }
  if (!missed.players.empty()) change.announcements.emplace_back(context.ids.new_id(), std::move(missed));
}

}  // namespace

bool ends_as_stored(const RoomState& state, const store::StoredMatch& match) {
  return ending_of(state) == encode(decode<Ending>(store::unseal(match.sealed_ending), Missing::keep_default));
}

Journal::Journal(const store::StoredRoom& stored, const RoomState& state)
    : journal_(stored.snapshot.journal),
      seq_(stored.snapshot.seq + std::ssize(stored.entries)),
      snapshot_seq_(stored.snapshot.seq),
      recording_(decode<SavedRoom>(store::unseal(stored.snapshot.sealed_state), Missing::keep_default).recording) {
  if (recording_) last_frame_view_ = watchers_view_of(state);
  // If the rules have changed, the next entry is made under the new ones, so the snapshot has to say so.
  snapshot_due_ = stored.snapshot.rules_version != state.info().rules_version ||
                  RoomState::rules_hash_of(state_in(stored.snapshot)) != state.rules()->hash();
  if (snapshot_due_ && recording_) recording_->rules_version = 0;
}

Node Journal::state_in(const store::Snapshot& snapshot) {
  return store::unseal(snapshot.sealed_state).find("table").value();
}

Change Journal::record(const JournalContext& context, const Applied& applied) {
  Journal next = *this;
  Change change = next.advance(context, applied);
  *this = std::move(next);
  return change;
}

Change Journal::advance(const JournalContext& context, const Applied& applied) {
  const RoomState& state = applied.state;
  const bool has_matches = !state.info().drop_in;
  Change change{state.data().room, &context.seat_data};
  add_members(change, applied);
  add_characters(change, context, applied);

  if (journal_ == 0 || (applied.effects.match_started && has_matches)) {
    begin_journal(change, context.ids);
    if (state.data().phase != match::Phase::waiting && has_matches) {
      recording_ = {.rules_version = state.info().rules_version};
      append(change, state.save(), state, true);
    }
  } else {
    ++seq_;
    append(change, encode(applied.input), state, applied.effects.match_changed);
  }
  if (applied.effects.match_ended && has_matches) {
    end_match(change, context, applied);
    begin_journal(change, context.ids);
  }
  add_missed_result(change, context, applied);

  PARLOR_ASSERT(snapshot_seq_ <= seq_);
  if (state.data().closed) {
    change.deleted_journals.push_back(journal_);
    change.closes_room = true;
  } else if (applied.saved_state) {
    take_snapshot(change, state, *applied.saved_state);
  } else if (seq_ == 0 || snapshot_due_ || (!state.ticking() && seq_ - snapshot_seq_ >= inputs_between_snapshots)) {
    take_snapshot(change, state, state.save());
  }
  return change;
}

Change Journal::checkpoint(const JournalContext& context, const RoomState& state) {
  Change change{state.data().room, &context.seat_data};
  take_snapshot(change, state, state.save());
  return change;
}

Change Journal::change_rules(const JournalContext& context, const RoomState& state) {
  if (recording_) recording_->rules_version = 0;
  return checkpoint(context, state);
}

void Journal::begin_journal(Change& change, store::Backend& ids) {
  if (journal_ != 0 && !recording_) change.deleted_journals.push_back(journal_);
  *this = {};
  journal_ = ids.new_id();
}

void Journal::append(Change& change, const Data& input, const RoomState& state, bool match_changed) {
  change.entry = {journal_, seq_, store::seal(input)};
  if (!recording_) return change.count.replace_row(input.size(), input.size());

  if (Data view = match_changed ? watchers_view_of(state) : last_frame_view_; view != last_frame_view_) {
    check_game_data(view.node());
    change.entry->sealed_frame =
        store::seal(encode(Frame{state.data().time, diff(last_frame_view_.node(), view.node())}));
    last_frame_view_ = std::move(view);
  }
  change.count.add_row(change.entry->sealed_input.size() + change.entry->sealed_frame.size());
  recording_->bytes += std::ssize(change.entry->sealed_frame);
  recording_->input_bytes += std::ssize(change.entry->sealed_input);
  if (recording_->input_bytes > max_recording_bytes) snapshot_due_ = true;
  if (recording_->bytes <= max_recording_bytes) return;
  recording_.reset();
  snapshot_due_ = true;  // Without a snapshot, a restart would assume that the recording is complete.
}

void Journal::end_match(Change& change, const JournalContext& context, const Applied& applied) const {
  const RoomData& data = applied.state.data();
  const MatchSummary summary{.match = *data.match_id,
                             .room = data.room,
                             .game = std::string(applied.state.info().name),
                             .options = data.options,
                             .players = data.players,
                             .result = *data.result,
                             .quitters = data.quitters,
                             .rated = data.rated,
                             .finished_at = context.clock.unix_time(),
                             .replay = recording_.has_value()};
  change.match = {.journal = journal_,
                  .id = summary.match,
                  .game = summary.game,
                  .rules_version = recording_ ? recording_->rules_version : 0,
                  .finished_at = summary.finished_at,
                  .sealed_summary = store::seal(encode(summary)),
                  .sealed_ending = store::seal(ending_of(applied.state))};
  change.count.add_row(change.match->sealed_summary.size() + change.match->sealed_ending.size());
  if (applied.effects.match_abandoned) return;

  MatchEnded ended{journal_, summary.game, summary.finished_at, data.rated, people_in_match(data)};
  for (const Participant& who : ended.participants) change.count.add_row(who.player.size());
  change.announcements.emplace_back(context.ids.new_id(), std::move(ended));
}

void Journal::take_snapshot(Change& change, const RoomState& state, const Data& saved) {
  for (Seat seat = 0; seat < state.data().seats; ++seat) change.save_character(state.character(seat));
  if (!recording_ && seq_ > 0) change.deleted_journals.push_back(journal_);
  // Any member can add inputs, a watcher too, so too many of them must not cost the replay its frames.
  if (recording_ && recording_->input_bytes > max_recording_bytes) {
    recording_ = {.bytes = recording_->bytes};
    change.pruned_journal = journal_;
  }
  change.count.replace_row(saved.size(), saved.size());
  snapshot_seq_ = seq_;
  snapshot_due_ = false;
  change.snapshot = {.room = state.data().room,
                     .game = std::string(state.info().name),
                     .rules_version = state.info().rules_version,
                     .journal = journal_,
                     .seq = seq_,
                     .sealed_state = store::seal(encode(SavedRoom{recording_, saved}))};
}

}  // namespace parlor::journal
