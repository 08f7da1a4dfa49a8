#include "replication/sent_views.h"

#include "base/patch.h"
#include "replication/view.h"

namespace parlor::replication {

NoticePtr patch_between(Node before, Node after) {
  return before == after ? nullptr : make_notice(Topic::patch, diff(before, after));
}

std::vector<NoticePtr> SentViews::update_all(const match::RoomState& state) {
  const std::size_t slots = state.data().seats + 1;
  std::vector<std::string> before = std::exchange(views_, std::vector<std::string>(slots));
  before.resize(slots);
  std::vector<NoticePtr> patches(slots);
  std::optional<std::size_t> previous;
  for (const match::Member& member : state.data().members) {
    const std::size_t slot = slot_of(state, member.seat);
    if (!views_[slot].empty()) continue;
    const Data view = encode(match_view_of(state, member.seat));
    views_[slot] = view.encoded();

    // In a game without secrets every viewer makes the same step, and one patch serves them all.
    const bool same_step = previous && before[*previous] == before[slot] && views_[*previous] == views_[slot];
    if (!same_step) check_game_data(view.node());
    if (!before[slot].empty())
      patches[slot] = same_step ? patches[*previous] : patch_between(Node(before[slot]), view.node());
    previous = slot;
  }
  return patches;
}

std::string SentViews::replace(const match::RoomState& state, Seat seat) {
  const Data view = encode(match_view_of(state, seat));
  check_game_data(view.node());
  return std::exchange(views_[seat], view.encoded());
}

std::string SentViews::TickWriter::write(Viewer viewer, std::size_t more_items) {
  std::string& sent = views_.views_[slot_of(state_, viewer)];
  const std::string_view before = Node(sent).find("view")->encoded();
  Data after = state_.view(viewer);
  if (before != before_ || after != after_) {
    before_ = before;
    after_ = std::move(after);
    patch_ = diff(Node(before), after_.node());
    check_game_change(after_.node(), patch_.node());
  }
  // The game's view is the last field of a MatchView, so it can be replaced in place.
  sent.replace(sent.size() - before.size(), before.size(), after_.encoded());

  std::string push;
  push.reserve(patch_.size() + 16);
  Writer out(push);
  out.list((viewer ? 4 : 2) + more_items).integer(state_.data().tick).value(patch_.node());
  if (!viewer) return push;
  const Ack ack = acks_.empty() ? Ack() : acks_[*viewer];
  out.integer(ack.seq).integer(ack.spare);
  return push;
}

}  // namespace parlor::replication
