#include "room/frames/frame_pacer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/log.h"
#include "protocol/refusals.h"
#include "room/frames/catch_up.h"

namespace parlor::room {

FramePacer::Running::Running(RoomCore& room)
    : clock(room.context.tick_lag, room.state.tick_rate()),
      inputs(room.data().seats),
      snapshots(room, votes),
      watchers(room),
      loading_until(room.now() + room.context.settings.ready_timeout_ms),
      released(room.data().tick),
      judged(released) {}

FramePacer::FramePacer(RoomCore& room) : Pacer(room) {
  if (room.state.in_tick_time()) running_ = std::make_unique<Running>(room);
}

/// Recovery puts the other inputs between the frames by their time, so only frames move it while a match runs.
/// They can take it ahead of the clock, since the first one comes after less than a step.
Millis FramePacer::room_time() const {
  return room_.state.in_tick_time() ? room_.data().time : std::max(room_.data().time, Pacer::room_time());
}

std::optional<Millis> FramePacer::next_due() const {
  constexpr Millis max_unreleased_ms = 250;
  if (!is_running()) return std::nullopt;
  const std::int64_t frame = room_.data().tick;
  if (!running_->clock.running()) {
    if (frame == 0 && !frames().loading.empty() && room_.now() < running_->loading_until)
      return running_->loading_until;
    return room_.absences.restart_wait(room_.now()).value_or(0);
  }
  if (frame - running_->released >= frames().frames_in(max_unreleased_ms)) return std::nullopt;
  return running_->clock.due();
}

std::optional<match::Action> FramePacer::next_action() {
  if (is_running() && room_.state.rules()->is_judge()) take_judges_checksum();
  const std::optional<Millis> due = next_due();
  if (!due || *due > room_.now()) return std::nullopt;
  if (!running_->clock.running()) {
    running_->clock.start(room_.now());
    return std::nullopt;
  }
  running_->clock.count_frame(room_.now());
  const std::int64_t number = room_.data().tick + 1;
  running_->last_frame = {number, running_->inputs.take(number), frames().leaving};
  return match::RunFrame{match::encode_frame(running_->last_frame)};
}

void FramePacer::take_judges_checksum() {
  const std::int64_t frame = room_.data().tick;
  if (std::exchange(running_->judged, frame) == frame || frame % frames().settings.checksum_interval != 0) return;
  std::string snapshot = room_.state.frame_snapshot();
  running_->votes.add_judges(room_.data(), frame, checksum_of_snapshot(snapshot));
  running_->snapshots.offer(frame, std::move(snapshot));
}

Verdict FramePacer::check(const journal::Caller& caller, const match::Input& input) const {
  if (caller.may_start_ticks || running_) return {};
  const auto* set = std::get_if<match::SetReady>(&input.action);
  const bool starts_match = (set && set->ready) || std::holds_alternative<match::StartMatch>(input.action);
  return starts_match ? too_many_matches() : Verdict();
}

Pacer::Release FramePacer::release_of(const match::Action& /*action*/) const {
  return is_running() ? Release::in_order : Release::when_stored;
}

void FramePacer::on_applied(const match::Effects& effects, Release /*release*/) {
  if (!running_) return;
  if (effects.departure) running_->watchers.review();
  if (effects.departure && effects.departure->vacated) running_->inputs.forget(*effects.departure->vacated);
  for (const MemberId newcomer : effects.arrivals) on_refresh(*room_.data().find(newcomer));
}

void FramePacer::before_release(const journal::HeldReply& reply) {
  if (reply.frame > 0) running_->released = reply.frame;
  if (reply.ends_match) return end_match();
  if (!reply.starts_play) return;
  running_ = std::make_unique<Running>(room_);
  for (const match::Member& member : room_.data().members) before_view(member.id);
}

void FramePacer::after_release(const journal::HeldReply& reply) {
  if (reply.frame == 0 || !running_) return;
  for (const Divergence& divergence : running_->votes.review(room_.data(), reply.frame)) announce(divergence);
  running_->snapshots.on_frame(reply.frame);
  running_->watchers.on_frame(reply.frame);
}

void FramePacer::announce(const Divergence& divergence) {
  const match::RoomData& data = room_.data();
  ++room_.context.frame_counts.divergences;
  log::warning({.room = data.room, .game = room_.state.info().name},
               "in match {} of room {}, these seats diverge at frame {}: {}", *data.match_id, quote(data.room),
               divergence.frame, fmt::to_string(fmt::join(divergence.seats, ", ")));
  const NoticePtr event = replication::event_notice("divergence", encode(divergence));
  for (const match::Member& member : data.members) {
    if (member.seat) room_.notify(member.id, event);
  }
}

/// The room has waited for this commit, so its state is still that of the match's end.
void FramePacer::end_match() {
  running_.reset();
  const match::RoomData& data = room_.data();
  if (data.result->reason != match::disputed) return;
  ++room_.context.frame_counts.disputed_matches;
  log::warning({.room = data.room, .game = room_.state.info().name},
               "match {} of room {} is disputed and unrated, as no result has a majority", *data.match_id,
               quote(data.room));
}

Verdict FramePacer::take_control(MemberId member, Control /*control*/) {
  return room_.data().find(member) ? Refusal{"no_controls", "this game takes room.input"} : not_in_room();
}

Verdict FramePacer::take_frame_notify(const match::Member& sender, FrameNotify notify) {
  if (!sender.seat) return not_seated();
  if (!is_running()) return {};  // What was on its way when the match ended is nobody's mistake.
  if (auto* input = std::get_if<TimedInput>(&notify)) {
    if (Verdict refusal = room_.failures.check(sender.id, room_.now())) return refusal;
    if (input->frame > room_.data().tick + 1 + frames().settings.tick_rate)
      return bad_argument("an input can be at most one second ahead");
    return running_->inputs.add(*sender.seat, std::move(*input), room_.now());
  }
  const auto& [frame, checksum] = std::get<SeatChecksum>(notify);
  if (frame < 1 || frame % frames().settings.checksum_interval != 0)
    return bad_argument("a checksum's frame must be a multiple of checksum_interval");
  running_->votes.add(room_.data(), running_->released, *sender.seat, frame, std::string(checksum.node().bytes()));
  return {};
}

Verdict FramePacer::take_frame_call(const match::Member& sender, const SessionAddress& from, const FrameCall& call) {
  RoomContext& context = room_.context;
  if (!context.settings.journal) return Refusal{"no_journal", "this server stores no frames"};
  if (const auto* piece = std::get_if<PutSnapshotArgs>(&call)) {
    if (!sender.seat) return not_seated();
    Verdict refusal = running_ ? running_->snapshots.add_piece(*sender.seat, *piece) : not_playing();
    if (!refusal) context.sender.answer(from, {});
    return refusal;
  }

  const match::RoomData& data = room_.data();
  ReadableFrames readable{data.match_id.value_or(""),
                          running_ ? frames().last_frame_for(sender.seat, running_->released) : data.tick};
  if (const auto* args = std::get_if<FramesArgs>(&call)) {
    send_frames(context, from, std::move(readable), *args);
  } else {
    send_snapshot(context, from, std::move(readable), std::get<SnapshotArgs>(call));
  }
  return {};
}

/// The frame is made again without that seat's inputs, so they reach no client, and the others lose nothing.
void FramePacer::on_control_failed(Seat seat) {
  running_->inputs.put_back(std::move(running_->last_frame.inputs));
  running_->inputs.forget(seat);
  retries_frame_ = true;
}

/// The frames that were not stored are made again, with other inputs. Nobody has seen them.
void FramePacer::on_write_failed() {
  clock_.set(room_.data().time, room_.now());
  if (!running_) return;
  running_->clock.stop();
  running_->judged = running_->released;
  running_->votes.forget_after(running_->released);
  running_->snapshots.forget_after(running_->released);
}

/// A view leaves in its place among the frames, so it shows the frame that was released last.
void FramePacer::before_view(MemberId member) {
  const match::Member* viewer = room_.data().find(member);
  if (running_ && viewer && room_.state.delays(viewer->seat)) running_->watchers.add(member, running_->released);
}

void FramePacer::on_refresh(const match::Member& member) {
  if (running_ && member.seat) running_->inputs.forget(*member.seat);
}

}  // namespace parlor::room
