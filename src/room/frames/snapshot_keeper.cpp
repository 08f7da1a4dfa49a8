#include "room/frames/snapshot_keeper.h"

#include "base/log.h"
#include "protocol/refusals.h"
#include "store/tables/frames.h"

namespace parlor::room {
namespace {

constexpr Millis snapshot_notice_ms = 1000;  // A seat is asked so long before the frame.
constexpr Millis snapshot_upload_ms = 20'000;

struct SnapshotWanted {
  std::int64_t frame = 0;
};
PARLOR_FIELDS(SnapshotWanted, frame)

bool is_seat_online(const match::RoomData& data, Seat seat) {
  const match::Member* member = data.person_in(seat);
  return member && member->online;
}

}  // namespace

SnapshotKeeper::SnapshotKeeper(RoomCore& room, const ChecksumVotes& votes)
    : room_(room), votes_(votes), next_due_(room.data().frames->settings.snapshot_interval) {}

void SnapshotKeeper::on_frame(std::int64_t released) {
  if (!room_.context.settings.journal || !room_.state.ticking()) return;
  if (pending_) return review_pending(released);
  if (!room_.state.rules()->is_judge()) ask_seat(released);
}

void SnapshotKeeper::offer(std::int64_t frame, std::string bytes) {
  if (pending_ || frame < next_due_ || bytes.empty() || bytes.size() > max_snapshot_bytes) return;
  pending_ = {.frame = frame, .size = bytes.size(), .bytes = std::move(bytes)};
}

/// The seats take turns, so one that sends nothing, or something false, only puts a snapshot off.
void SnapshotKeeper::ask_seat(std::int64_t released) {
  const match::RoomData& data = room_.data();
  const std::int64_t earliest = released + data.frames->frames_in(snapshot_notice_ms);
  if (earliest < next_due_) return;
  std::vector<Seat> seats = votes_.seats_with_snapshots();
  std::erase_if(seats, [&](Seat seat) { return !is_seat_online(data, seat); });
  if (seats.empty()) return;

  const auto next = std::ranges::upper_bound(seats, last_asked_);
  last_asked_ = next == seats.end() ? seats.front() : *next;
  const std::int64_t interval = data.frames->settings.checksum_interval;
  pending_ = {.frame = (earliest + interval - 1) / interval * interval, .sender = last_asked_};
  room_.notify(data.person_in(last_asked_)->id,
               replication::event_notice("snapshot_wanted", encode(SnapshotWanted{pending_->frame})));
}

Verdict SnapshotKeeper::add_piece(Seat seat, const PutSnapshotArgs& piece) {
  if (!pending_ || pending_->sender != seat || pending_->frame != piece.frame)
    return Refusal{"not_wanted", "the room is not waiting for that snapshot from you"};
  const std::string_view bytes = piece.data.node().bytes();
  const auto size = static_cast<std::size_t>(piece.size);
  if (pending_->size.value_or(size) != size) return bad_argument("size: expected that of the first piece");
  if (piece.offset != std::ssize(pending_->bytes))
    return bad_argument("offset: expected " + std::to_string(pending_->bytes.size()));
  if (pending_->bytes.size() + bytes.size() > size) return bad_argument("data: it goes past the snapshot's size");
  pending_->size = size;
  pending_->bytes += bytes;
  return {};
}

void SnapshotKeeper::review_pending(std::int64_t released) {
  const match::RoomData& data = room_.data();
  Pending& pending = *pending_;
  if (pending.right_checksum.empty()) pending.right_checksum = votes_.right_checksum(pending.frame);

  const bool is_whole = pending.size == pending.bytes.size();
  if (!is_whole || pending.frame > released || pending.right_checksum.empty()) {
    const bool is_late = released > pending.frame + data.frames->frames_in(snapshot_upload_ms);
    if (is_late || (!is_whole && !is_seat_online(data, *pending.sender))) pending_.reset();
    return;
  }
  if (!pending.sender || checksum_of_snapshot(pending.bytes) == pending.right_checksum) {
    store(std::move(pending), released);
  } else {
    log::info({.room = data.room}, "room {} drops a snapshot from seat {}, which does not have the right checksum",
              quote(data.room), *pending.sender);
  }
  pending_.reset();
}

/// If the write fails, whoever catches up only has more frames to run.
void SnapshotKeeper::store(Pending snapshot, std::int64_t released) {
  const match::RoomData& data = room_.data();
  next_due_ = snapshot.frame + data.frames->settings.snapshot_interval;
  stored_.push_back(snapshot.frame);

  // Watchers need the newest snapshot that they may see, and someone may still be reading the one before it.
  const std::int64_t watched = data.frames->last_frame_for(std::nullopt, released);
  std::int64_t oldest = 0;
  if (const auto unseen = std::ranges::upper_bound(stored_, watched); unseen - stored_.begin() >= 2) {
    stored_.erase(stored_.begin(), unseen - 2);
    oldest = stored_.front();
  }
  room_.context.db.write([match = *data.match_id, snapshot = std::move(snapshot), oldest](store::Sql& sql) {
    store::put_frame_snapshot(sql, match, snapshot.frame, snapshot.right_checksum, snapshot.bytes);
    store::delete_frame_snapshots(sql, match, oldest);
  });
}

void SnapshotKeeper::forget_after(std::int64_t frame) {
  if (pending_ && pending_->frame > frame) pending_.reset();
}

}  // namespace parlor::room
