#include "journal/journal.h"

#include <algorithm>

#include "base/assert.h"
#include "base/inspect.h"
#include "base/patch.h"
#include "journal/frame_pages.h"
#include "journal/participants.h"
#include "match/summary.h"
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

Data ending_of(const RoomState& state) { return encode(Ending{state.save_match(), state.data().result.copy()}); }

Data watchers_view_of(const RoomState& state) { return encode(replication::match_view_of(state, std::nullopt)); }

void add_members(Change& change, const Journal::Applied& applied) {
  for (const MemberId member : applied.effects.arrivals)
    change.arrivals.emplace_back(member, applied.state.data().find(member)->who.player);
  if (applied.effects.departure) change.departure = applied.effects.departure->member;
}

void add_stays(Change& change, const Journal::Applied& applied) {
  change.begun_stays = applied.effects.begun_stays;
  for (const Seat seat : applied.effects.changed_data) change.save_seat_data(applied.state, seat);
  for (const auto& [stay, reason, data] : applied.effects.ended_stays)
    change.seat_data.push_back({stay, store::seal(data), reason});
  for (const Change::SeatData& data : change.seat_data)
    change.count.replace_row(data.sealed.size(), data.sealed.size());

  // The stays end with the data that is stored, since the state of a broken room cannot be trusted.
  if (!applied.state.data().closed || applied.state.data().chairs.empty()) return;
  const auto* close = std::get_if<match::Close>(&applied.input.action);
  const auto has_stay = [](const match::SeatState& chair) { return chair.stay != 0; };
  if (close || std::ranges::any_of(applied.state.data().chairs, has_stay))
    change.ends_all_stays = close ? close->reason : "room_closed";
}

void add_frame_sync(Change& change, const Journal::Applied& applied) {
  const RoomData& data = applied.state.data();
  const match::Effects& effects = applied.effects;
  if (effects.match_started) change.frame = {*data.match_id, 0, store::seal(encode(match_start_of(applied.state)))};
  if (effects.frame) change.frame = {*data.match_id, data.tick, store::seal(*effects.frame)};
  if (change.frame) change.count.add_row(change.frame->sealed.size());
  if (effects.match_ended) change.deleted_frame_snapshots.emplace(*data.match_id);
  if (data.closed && data.phase == match::Phase::playing) change.deleted_frames.emplace(*data.match_id);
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

Journal::Journal(const store::StoredRoom& stored, const RoomState& state, bool was_converted)
    : journal_(stored.snapshot.journal),
      seq_(stored.snapshot.seq + std::ssize(stored.entries)),
      snapshot_seq_(stored.snapshot.seq),
      recording_(decode<SavedRoom>(store::unseal(stored.snapshot.sealed_state), Missing::keep_default).recording) {
  if (recording_) last_step_view_ = std::make_shared<const Data>(watchers_view_of(state));
  // If the rules have changed, the next entry is made under the new ones, so the snapshot has to say so.
  snapshot_due_ = was_converted || stored.snapshot.rules_version != state.info().rules_version ||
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
  const bool has_matches = state.data().match_id.has_value();
  Change change{state.data().room, context.clock.unix_time()};
  add_members(change, applied);
  add_stays(change, applied);
  if (state.data().frames) add_frame_sync(change, applied);

  const std::int64_t journal_before = journal_;
  if (journal_ == 0 || (applied.effects.match_started && has_matches)) {
    begin_journal(change, context.ids);
    if (has_matches) {
      recording_ = {.rules_version = state.info().rules_version};
      append(change, state.save(), state, true);
    }
  } else if (!applied.effects.frame || applied.effects.match_ended) {  // Any other frame needs only its own row.
    ++seq_;
    append(change, applied.encoded_input, state, applied.effects.match_changed);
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
    take_snapshot(change, state, encode(*applied.saved_state));
  } else if (journal_ != journal_before || snapshot_due_ ||
             (!state.ticking() && seq_ - snapshot_seq_ >= inputs_between_snapshots)) {
    take_snapshot(change, state, state.save());
  }
  return change;
}

Change Journal::checkpoint(const JournalContext& context, const RoomState& state) {
  Change change{state.data().room, context.clock.unix_time()};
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

  if (match_changed) add_replay_step(*change.entry, state);
  change.count.add_row(change.entry->sealed_input.size() + change.entry->sealed_frame.size());
  recording_->bytes += std::ssize(change.entry->sealed_frame);
  recording_->input_bytes += std::ssize(change.entry->sealed_input);
  if (recording_->input_bytes > max_recording_bytes) snapshot_due_ = true;
  if (recording_->bytes <= max_recording_bytes) return;
  recording_.reset();
  snapshot_due_ = true;  // Without a snapshot, a restart would assume that the recording is complete.
}

void Journal::add_replay_step(store::Entry& entry, const RoomState& state) {
  static const Data nothing;
  const Data& before = last_step_view_ ? *last_step_view_ : nothing;
  Data view = watchers_view_of(state);
  if (view == before) return;
  const ReplayStep step{state.data().time, diff(before.node(), view.node())};
  check_game_data_size(view.node());
  // A new flaw would be in the patch too, and that is shorter.
  if (inspect(step.patch.encoded())) check_game_data(view.node());
  entry.sealed_frame = store::seal(encode(step));
  last_step_view_ = std::make_shared<const Data>(std::move(view));
}

void Journal::end_match(Change& change, const JournalContext& context, const Applied& applied) const {
  const MatchSummary summary = match::summary_of(applied.state, change.now, recording_.has_value());
  change.match = {.journal = journal_,
                  .id = summary.match,
                  .game = summary.game,
                  .rules_version = recording_ ? recording_->rules_version : 0,
                  .finished_at = summary.finished_at,
                  .sealed_summary = store::seal(encode(summary)),
                  .sealed_ending = store::seal(ending_of(applied.state))};
  change.count.add_row(change.match->sealed_summary.size() + change.match->sealed_ending.size());

  MatchEnded ended{journal_,
                   summary.game,
                   summary.finished_at,
                   summary.rated,
                   participants_of(applied.state),
                   applied.state.data().extra().lineup};
  if (context.has_result_hook(applied.state.info())) {
    auto& [task, players] = change.result_task.emplace();
    task = {{context.ids.new_id(), store::TaskKind::result, summary.game}};
    task.room = summary.room;
    task.created_at = change.now;
    task.sealed_subject = change.match->sealed_summary;
    for (const Participant& who : ended.participants) players.push_back(who.player);
  }
  if (applied.effects.match_abandoned) return;
  for (const Participant& who : ended.participants) change.count.add_row(who.player.size());
  change.announcements.emplace_back(context.ids.new_id(), std::move(ended));
}

void Journal::take_snapshot(Change& change, const RoomState& state, const Data& saved) {
  // This stores what ticks have done to a world's characters.
  for (Seat seat = 0; seat < std::ssize(state.data().chairs); ++seat) change.save_seat_data(state, seat);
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
