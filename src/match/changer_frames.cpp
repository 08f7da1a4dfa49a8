// How a match with frame sync runs, and how it gets its result.
#include <set>

#include "match/changer.h"
#include "match/result_vote.h"

namespace parlor::match {
namespace {

constexpr Millis report_wait_ms = 10'000;
constexpr Millis longest_report_wait_ms = 120'000;  // This is longer than a dropped player's seat is held by default.
constexpr std::int64_t max_match_frames = 1'000'000;
constexpr std::int64_t max_match_bytes = 128 << 20;

/// Returns the seats that are left if they are all of one side, and others were not.
std::optional<std::vector<Seat>> last_side(const RoomState& state) {
  const RoomData& data = state.data();
  std::set<int> all_sides;
  std::set<int> sides_left;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    all_sides.insert(state.side_of(seat));
    if (!data.has_quit(seat)) sides_left.insert(state.side_of(seat));
  }
  if (sides_left.size() != 1 || all_sides.size() == 1) return std::nullopt;
  std::vector<Seat> seats;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    if (sides_left.contains(state.side_of(seat))) seats.push_back(seat);
  }
  return seats;
}

/// The limit waits for a seat that has dropped. Otherwise a loser could cut its link and so void the match.
bool is_past_report_limit(const RoomData& data) {
  const FrameSync& frames = *data.frames;
  if (!frames.report_limit || data.tick < frames.report_limit->due) return false;
  const auto may_yet_report = [&](const Member& member) {
    return member.seat && !member.online && !frames.report_of(*member.seat);
  };
  return data.tick >= frames.report_limit->latest || std::ranges::none_of(data.members, may_yet_report);
}

}  // namespace

void Changer::operator()(const RunFrame& run) {
  data_.time = state_.next_tick_time();
  ++data_.tick;
  data_.frames->leaving.clear();
  data_.frames->bytes += std::ssize(run.frame.encoded());
  effects_.frame = run.frame;

  // Most frames are of no concern to the room, so they are not even decoded.
  const bool is_judged = state_.rules_->is_judge();
  if (is_judged || !data_.yet_to_move.empty()) {
    const InputFrame frame = decode_frame(run.frame.node());
    for (const FrameInput& input : frame.inputs) std::erase(data_.yet_to_move, input.seat);
    if (is_judged) run_game(std::nullopt, [&](Step& step) { match_->run_frame(frame, step); });
  }
  if (is_past_report_limit(data_)) run_game(std::nullopt, [this](Step& step) { end_unrated(disputed, step); });
  if (!data_.result && (data_.tick >= max_match_frames || data_.frames->bytes >= max_match_bytes))
    run_game(std::nullopt, [this](Step& step) { end_unrated("too_long", step); });
  effects_.match_changed = effects_.match_ended;
}

/// A report that comes after the majority's is nobody's mistake, and neither is one to a judge.
void Changer::operator()(const ReportResult& report) {
  const Seat seat = senders_seat();
  if (data_.phase != Phase::playing || state_.rules_->is_judge() || data_.frames->report_of(seat)) return;
  data_.frames->reports.push_back({seat, ballot_of(report.result), data_.tick});
  run_game(std::nullopt, [this](Step& step) { review_result(step); });
}

/// The first match of these players keeps the seed that they were shown while they waited.
void Changer::start_frames(bool is_from_queue) {
  FrameSync& frames = *data_.frames;
  frames = {frames.settings, frames.seed};
  if (data_.phase == Phase::over) frames.draw_seed(data_.random);
  for (Seat seat = 0; is_from_queue && seat < data_.seats; ++seat) frames.loading.push_back(seat);
}

void Changer::finish_loading(Seat seat) {
  std::erase(data_.frames->loading, seat);
  std::erase(data_.yet_to_move, seat);
  effects_.match_changed = true;
}

/// A seat that has been away needs time to catch up before it can report.
void Changer::extend_report_limit(Seat returned) {
  FrameSync& frames = *data_.frames;
  if (frames.report_limit && !frames.report_of(returned))
    frames.report_limit->due = std::min(data_.tick + frames.frames_in(report_wait_ms), frames.report_limit->latest);
}

void Changer::leave_frames(Seat seat, Step& step) {
  std::erase(data_.frames->loading, seat);
  data_.frames->leaving.push_back(seat);
  review_result(step);
}

void Changer::review_result(Step& step) {
  FrameSync& frames = *data_.frames;
  const auto has_left = [this](const SeatReport& report) { return data_.has_quit(report.seat); };
  // If the others have played on, a leaver's report was false. It must not gain weight as more seats leave.
  std::erase_if(frames.reports, [&](const SeatReport& report) {
    return has_left(report) && !frames.report_limit && data_.tick >= report.made_at + frames.frames_in(report_wait_ms);
  });
  const ResultVote vote(state_);

  // The last side does not get to choose its own scores. But those who leave after they have reported do not forfeit,
  // since for them the match was over.
  const bool awaits_vote = vote.has_half_reported() && std::ranges::any_of(frames.reports, has_left);
  if (std::optional<std::vector<Seat>> winners = last_side(state_); winners && !awaits_vote) {
    frames.reports.clear();
    return step.finish({std::move(*winners), "forfeit"});
  }
  if (vote.majority) {
    std::erase_if(frames.reports, [&](const SeatReport& report) { return report.result != *vote.majority; });
    return step.finish(decode<Result>(vote.majority->node()));
  }

  if (!vote.has_half_reported()) return;
  if (!vote.can_reach_majority()) return end_unrated(disputed, step);
  if (frames.report_limit) return;
  frames.report_limit = {.due = data_.tick + frames.frames_in(report_wait_ms),
                         .latest = data_.tick + frames.frames_in(longest_report_wait_ms)};
}

void Changer::end_unrated(std::string_view reason, Step& step) {
  data_.frames->reports.clear();
  step.unrate();
  step.finish({{}, std::string(reason)});
}

}  // namespace parlor::match
