#include "room/frames/delayed_watchers.h"

namespace parlor::room {

void DelayedWatchers::add(MemberId watcher, std::int64_t released) {
  const std::int64_t shown = room_.data().frames->last_frame_for(std::nullopt, released);
  if (watchers_.empty()) sent_ = shown;
  watchers_[watcher] = shown;
}

void DelayedWatchers::review() {
  for (auto watcher = watchers_.begin(); watcher != watchers_.end();)
    watcher = room_.data().find(watcher->first) ? std::next(watcher) : watchers_.erase(watcher);
  if (!watchers_.empty()) return;
  ahead_ = {};
  reading_.reset();
}

void DelayedWatchers::on_frame(std::int64_t released) {
  released_ = released;
  if (watchers_.empty() || !room_.context.settings.journal) return;
  send_due_frames();
  read_ahead();
}

void DelayedWatchers::send_due_frames() {
  const std::int64_t due = room_.data().frames->last_frame_for(std::nullopt, released_);
  for (; sent_ < due && !ahead_.empty(); ahead_.pop_back()) {
    ++sent_;
    for (const auto& [watcher, shown] : watchers_) {
      if (shown < sent_) room_.notify(watcher, ahead_.back());
    }
  }
}

void DelayedWatchers::read_ahead() {
  constexpr Millis reserve_ms = 500;
  const match::FrameSync& frames = *room_.data().frames;
  const std::int64_t first = sent_ + std::ssize(ahead_) + 1;
  const std::int64_t reserve = std::min(frames.frames_in(reserve_ms), frames.watch_delay() / 2);
  if (reading_ || first > released_ || std::ssize(ahead_) > reserve) return;

  reading_ = std::make_shared<bool>();
  const auto read = [match = *room_.data().match_id, first, last = released_](store::Sql& sql) {
    return journal::read_frame_page(sql, match, first, last);
  };
  const auto take = [this, reading = std::weak_ptr(reading_)](std::optional<journal::FramePage> page) {
    if (reading.expired()) return;
    reading_.reset();
    if (page) take_page(std::move(*page));
  };
  room_.context.db.run(store::Lane::read, read, take);
}

void DelayedWatchers::take_page(journal::FramePage page) {
  std::vector<NoticePtr> notices;
  for (Data& frame : page.frames) notices.push_back(make_notice(Topic::frame, std::move(frame)));
  ahead_.insert(ahead_.begin(), notices.rbegin(), notices.rend());
  send_due_frames();
}

}  // namespace parlor::room
