#include "sim/frame_record.h"

#include <algorithm>
#include <set>

namespace parlor::sim {

FrameRecord::FrameRecord(Schedule& schedule, const match::RoomState& start)
    : schedule_(schedule), id_(start.data().match_id.value()), is_judged_(start.rules()->is_judge()) {
  const match::FrameSync& frames = *start.data().frames;
  watch_delay_ = frames.settings.watch_delay_ms * frames.settings.tick_rate / 1000;
  states_.push_back({frames.seed, start.data().seats});
}

void FrameRecord::follow(const match::RoomState& state, const match::Input* cause) {
  if (is_over_ || !cause) return;
  const match::RoomData& data = state.data();
  if (const auto* run = std::get_if<match::RunFrame>(&cause->action)) {
    const InputFrame frame = match::decode_frame(run->frame.node());
    require(frame.number == last_frame() + 1, "match {} stores frame {} after {}", id_, frame.number, last_frame());
    frames_.push_back(run->frame);
    states_.push_back(states_.back());
    digest::advance(states_.back(), frame);
  }
  if (const auto* report = std::get_if<match::ReportResult>(&cause->action); report && !is_judged_) {
    const Seat seat = data.find(cause->member)->seat.value();
    reports_.emplace(seat, encode(report->result));
    reported_at_.emplace(seat, data.time);
  }
  // The room may forget the old report of a seat that has left.
  constexpr Millis report_lifetime_ms = 10'000;
  for (const auto& [seat, time] : reported_at_) {
    if (data.has_quit(seat) && data.time - time >= report_lifetime_ms && !data.frames->report_of(seat))
      reports_.erase(seat);
  }
  check_result(state);
  is_over_ = data.phase != match::Phase::playing;
}

void FrameRecord::check_result(const match::RoomState& state) const {
  const match::RoomData& data = state.data();
  const Data result = encode(data.result);
  if (is_judged_) {
    const std::optional<Result> due = digest::result_of(states_.back());
    require(due ? result == encode(*due) : !data.result || data.result->reason != digest::true_reason,
            "the judge of match {} has the result {} at frame {}", id_, result.node(), last_frame());
    if (due) schedule_.count("results from a judge");
    return;
  }

  std::int64_t voters = 0;
  for (Seat seat = 0; seat < data.seats; ++seat) voters += !data.has_quit(seat) || reports_.contains(seat) ? 1 : 0;
  const auto votes_for = [&](const Data& ballot) {
    return std::ranges::count(reports_, ballot, &decltype(reports_)::value_type::second);
  };
  std::map<std::string_view, std::set<int>> sides_for;
  for (const auto& [seat, ballot] : reports_) sides_for[ballot.encoded()].insert(state.side_of(seat));
  for (const auto& [seat, ballot] : reports_) {
    require(sides_for.at(ballot.encoded()).size() < 2 || 2 * votes_for(ballot) <= voters || result == ballot,
            "match {} has a majority for {}, and the result {}", id_, ballot.node(), result.node());
  }
  constexpr std::array reasons_of_leavers{"forfeit", "void", "abandoned"};
  if (!data.result || std::ranges::count(reasons_of_leavers, data.result->reason) > 0) return;
  if (data.result->reason == "disputed") {
    require(!data.rated && !reports_.empty(), "match {} is disputed, and is rated or has no report", id_);
    return schedule_.count("disputed matches");
  }
  require(2 * votes_for(result) > voters, "match {} ends in {} with no majority", id_, result.node());
  schedule_.count("results from a majority");
}

void FrameRecord::check_may_see(Viewer viewer, std::int64_t frame) const {
  require(frame <= last_frame(), "a client is told of frame {} of match {}, and the disk has {}", frame, id_,
          last_frame());
  if (viewer || is_over_ || watch_delay_ == 0 || frame == 0) return;
  require(frame + watch_delay_ <= last_frame(), "a watcher is told of frame {} of match {}, which has only reached {}",
          frame, id_, last_frame());
  schedule_.count("frames checked for a delayed watcher");
}

void FrameRecord::check_frame(Viewer viewer, Node frame) const {
  const std::int64_t number = item(frame, 0).integer();
  check_may_see(viewer, number);
  require(frame == frames_.at(number - 1).node(), "a client has the frame {} of match {}, and the disk has {}", frame,
          id_, frames_.at(number - 1).node());
}

void FrameRecord::check_snapshot(std::int64_t frame, std::string_view bytes) const {
  require(frame <= last_frame() && bytes == encode(states_.at(frame)).encoded(),
          "match {} has a false snapshot of frame {}", id_, frame);
}

/// Without a judge, honest seats are named too if they are no majority.
void FrameRecord::check_divergence(std::int64_t frame, const std::vector<Seat>& seats) const {
  const auto liar = false_checksums_.find(frame);
  require(liar != false_checksums_.end(), "match {} is said to diverge at frame {}, where nobody has lied", id_, frame);
  const std::int64_t honest = std::ssize(seats) - std::ranges::count(seats, liar->second);
  require(2 * honest <= (is_judged_ ? 0 : start().seats), "match {} names {} honest seats as diverged", id_, honest);
  schedule_.count("divergences");
}

}  // namespace parlor::sim
