#include "journal/journal.h"

#include <algorithm>

#include "base/patch.h"
#include "replication/view.h"
#include "store/character_table.h"
#include "store/rating_tables.h"
#include "store/sealed.h"
#include "store/session_epochs.h"

namespace parlor::journal {
namespace {

constexpr std::int64_t inputs_between_snapshots = 64;
constexpr std::int64_t max_recording_bytes = 8 << 20;

struct Saved {
  std::optional<Journal::Recording> recording;
  Data table;  // the RoomState, under the key that stored snapshots have
};
PARLOR_FIELDS(Saved, recording, table)

struct Ending {
  Data state;
  std::optional<Result> result;
};
PARLOR_FIELDS(Ending, state, result)

Data ending_of(const match::RoomState& state) { return encode(Ending{state.save_match(), state.data().result}); }

std::vector<store::Participant> people_in_match(const match::RoomData& data) {
  std::vector<store::Participant> people;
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

}  // namespace

bool ends_as_stored(const match::RoomState& state, const store::StoredMatch& match) {
  return ending_of(state) == encode(decode<Ending>(store::unseal(match.sealed_ending), Missing::keep_default));
}

/// What one input does to the database, in the order that it is done.
struct Journal::Change {
  std::string room;
  std::optional<store::Entry> entry{};
  store::Work claim{};
  std::vector<std::pair<MemberId, std::string>> arrivals{};  // with their players
  std::optional<MemberId> departure{};
  std::vector<std::pair<std::int64_t, std::string>> sealed_characters{};
  std::optional<std::int64_t> released_character{};
  std::optional<store::StoredMatch> match{};
  std::vector<store::Participant> participants{};
  bool rated = false;
  std::string last_match{};
  std::vector<std::string> uninformed{};  // the players who may not know how that ended
  std::vector<std::int64_t> spent_journals{};
  std::optional<std::int64_t> pruned_journal{};
  std::optional<store::Snapshot> snapshot{};
  bool closed = false;
  store::WriteCount count{};

  void keep(const std::optional<match::SavedCharacter>& character) {
    if (character) sealed_characters.emplace_back(character->id, store::seal(character->data));
  }

  void operator()(store::Sql& sql) const {
    if (claim || match) sql.take_turn();
    if (entry) store::append(sql, *entry);
    if (claim) claim(sql);
    if (departure) store::note_departure(sql, static_cast<std::int64_t>(*departure), room);
    for (const auto& [member, player] : arrivals) {
      store::note_arrival(sql, static_cast<std::int64_t>(member), room);
      store::note_place(sql, player, room);
    }
    for (const auto& [id, sealed] : sealed_characters) store::update_character(sql, id, room, sealed);
    if (released_character) store::release_character(sql, *released_character, room);
    if (match) store::record_match(sql, *match, participants);
    if (rated) {
      store::rate_match(sql, match->game, participants);
      store::add_lineup(sql, *match, participants);
    }
    for (const std::string& player : uninformed) store::add_missed_result(sql, player, last_match);
    for (const std::int64_t journal : spent_journals) store::delete_journal(sql, journal);
    if (pruned_journal) store::delete_inputs(sql, *pruned_journal);
    if (snapshot) store::put_snapshot(sql, *snapshot);
    if (closed) store::delete_room(sql, room);
  }
};

Journal::Journal(const store::StoredRoom& stored, const match::RoomState& state)
    : journal_(stored.snapshot.journal),
      seq_(stored.snapshot.seq + std::ssize(stored.entries)),
      snapshot_seq_(stored.snapshot.seq),
      recording_(decode<Saved>(store::unseal(stored.snapshot.sealed_state), Missing::keep_default).recording) {
  if (recording_) shown_ = encode(replication::match_view_of(state, std::nullopt));
  // The next entry will be under the new rules, so the snapshot has to say so.
  snapshot_due_ = stored.snapshot.rules_version != state.info().rules_version ||
                  match::RoomState::rules_hash_of(state_in(stored.snapshot)) != state.rules()->hash();
  if (snapshot_due_ && recording_) recording_->rules_version = 0;
}

Node Journal::state_in(const store::Snapshot& snapshot) {
  return store::unseal(snapshot.sealed_state).find("table").value();
}

Journal::Write Journal::record(const Moment& moment, store::Backend& ids) {
  Journal next = *this;
  Change change = next.advance(moment, ids);
  *this = std::move(next);
  const store::WriteCount count = change.count;
  return {std::move(change), count};
}

Journal::Change Journal::advance(const Moment& moment, store::Backend& ids) {
  const match::RoomState& state = moment.state;
  const bool recordable = !state.info().drop_in;
  Change change{state.data().room};
  move_characters(change, moment);
  keep_missed_results(change, moment);
  for (const MemberId member : moment.effects.arrivals)
    change.arrivals.emplace_back(member, state.data().find(member)->who.player);
  if (moment.effects.departure) change.departure = moment.effects.departure->member;
  if (journal_ == 0 || (moment.effects.match_started && recordable)) {
    begin_journal(change, ids);
    if (state.data().phase != match::Phase::waiting && recordable) {
      recording_ = {.rules_version = state.info().rules_version};
      append(change, state.save(), state, true);
    }
  } else {
    ++seq_;
    append(change, encode(moment.input), state, moment.effects.match_changed);
  }

  if (moment.effects.match_ended && recordable) {
    end_match(change, moment);
    begin_journal(change, ids);
  }
  if (state.data().closed) {
    change.spent_journals.push_back(journal_);
    change.closed = true;
  } else if (moment.saved_state) {
    take_snapshot(change, state, *moment.saved_state);
  } else if (seq_ == 0 || snapshot_due_ || (!state.ticking() && seq_ - snapshot_seq_ >= inputs_between_snapshots)) {
    take_snapshot(change, state, state.save());
  }
  return change;
}

store::Work Journal::checkpoint(const match::RoomState& state) {
  Change change{state.data().room};
  take_snapshot(change, state, state.save());
  return change;
}

store::Work Journal::change_rules(const match::RoomState& state) {
  if (recording_) recording_->rules_version = 0;
  return checkpoint(state);
}

/// A character is stored with each of its commands too, so that a purchase outlives even a room that is set aside.
void Journal::move_characters(Change& change, const Moment& moment) {
  const auto& [time, member, action] = moment.input;
  if (moment.effects.character_entered) {
    const match::Join& join = std::get<match::Join>(action);
    change.claim = [id = join.character->id, version = join.character->version, room = change.room,
                    player = join.who.player, now = moment.unix_time](store::Sql& sql) {
      store::claim_character(sql, id, version, room);
      store::note_activity(sql, player, now);
    };
  }
  if (const std::optional<match::SavedCharacter>& departed = moment.effects.departed_character) {
    change.keep(departed);
    change.released_character = departed->id;
  }
  if (std::holds_alternative<match::Act>(action))
    change.keep(moment.state.character(*moment.state.data().find(member)->seat));
}

/// A player who stays hears from the room. One who goes with no link, or had gone before the end, hears at the next
/// login.
void Journal::keep_missed_results(Change& change, const Moment& moment) {
  const match::RoomData& data = moment.state.data();
  if (data.last_match == Data() || !(moment.effects.departure || moment.effects.match_ended || data.closed)) return;
  const std::optional<std::string> match_id = decode<match::FinishedMatch>(data.last_match.node()).match_id;
  if (!match_id) return;
  change.last_match = *match_id;
  const std::optional<match::Effects::Departure>& departure = moment.effects.departure;
  if (departure && departure->lacks_result && departure->reason != match::Leave().reason)
    change.uninformed.push_back(departure->who.player);
  std::ranges::copy(moment.effects.earlier_quitters, std::back_inserter(change.uninformed));
  if (!data.closed) return;
  for (const match::Member& member : data.members) {
    if (member.may_lack_result && !member.online) change.uninformed.push_back(member.who.player);
  }
}

void Journal::begin_journal(Change& change, store::Backend& ids) {
  if (journal_ != 0 && !recording_) change.spent_journals.push_back(journal_);
  *this = {};
  journal_ = ids.new_id();
}

void Journal::append(Change& change, const Data& input, const match::RoomState& state, bool match_changed) {
  change.entry = {journal_, seq_, store::seal(input)};
  if (!recording_) return change.count.replace_row(input.size(), input.size());
  if (Data stage = match_changed ? encode(replication::match_view_of(state, std::nullopt)) : shown_; stage != shown_) {
    check_game_data(stage.node());
    change.entry->sealed_frame = store::seal(encode(Frame{state.data().time, diff(shown_.node(), stage.node())}));
    shown_ = std::move(stage);
  }
  change.count.add_row(change.entry->sealed_input.size() + change.entry->sealed_frame.size());
  recording_->bytes += std::ssize(change.entry->sealed_frame);
  recording_->input_bytes += std::ssize(change.entry->sealed_input);
  if (recording_->input_bytes > max_recording_bytes) snapshot_due_ = true;
  if (recording_->bytes <= max_recording_bytes) return;
  recording_.reset();
  snapshot_due_ = true;  // or a restart would take the recording for whole
}

void Journal::end_match(Change& change, const Moment& moment) {
  const match::RoomData& data = moment.state.data();
  const MatchSummary summary{*data.match_id,        data.room,    std::string(moment.state.info().name),
                             data.options,          data.players, *data.result,
                             data.quitters,         data.rated,   moment.unix_time,
                             recording_.has_value()};
  change.match = {journal_,
                  summary.match,
                  summary.game,
                  recording_ ? recording_->rules_version : 0,
                  moment.unix_time,
                  store::seal(encode(summary)),
                  store::seal(ending_of(moment.state))};
  if (!moment.effects.match_abandoned) change.participants = people_in_match(data);
  change.rated = data.rated;
  change.count.add_row(change.match->sealed_summary.size() + change.match->sealed_ending.size());
  for (const store::Participant& who : change.participants) change.count.add_row(who.player.size());
}

void Journal::take_snapshot(Change& change, const match::RoomState& state, const Data& saved) {
  for (Seat seat = 0; seat < state.data().seats; ++seat) change.keep(state.character(seat));
  if (!recording_ && seq_ > 0) change.spent_journals.push_back(journal_);
  // Any member can add inputs, a watcher too, so too many of them must not cost the replay its frames.
  if (recording_ && recording_->input_bytes > max_recording_bytes) {
    recording_ = {.bytes = recording_->bytes};
    change.pruned_journal = journal_;
  }
  change.count.replace_row(saved.size(), saved.size());
  snapshot_seq_ = seq_;
  snapshot_due_ = false;
  change.snapshot = {state.data().room,
                     std::string(state.info().name),
                     state.info().rules_version,
                     journal_,
                     seq_,
                     store::seal(encode(Saved{recording_, saved}))};
}

}  // namespace parlor::journal
