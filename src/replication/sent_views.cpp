#include "replication/sent_views.h"

#include "base/patch.h"
#include "replication/view.h"

namespace parlor::replication {

NoticePtr patch_between(Node before, Node after) {
  return before == after ? nullptr : make_notice(Topic::patch, diff(before, after));
}

std::vector<NoticePtr> SentViews::update_all(const match::RoomState& state) {
  const std::size_t slots = state.data().seats + 1;
  std::vector<SharedView> before = std::exchange(views_, std::vector<SharedView>(slots));
  before.resize(slots);
  std::vector<NoticePtr> patches(slots);
  std::optional<std::size_t> previous;
  for (const match::Member& member : state.data().members) {
    const std::size_t slot = slot_of(state, member.seat);
    if (views_[slot]) continue;
    Data view = encode(match_view_of(state, member.seat));
    const bool same_view = previous && *views_[*previous] == view;
    if (!same_view) check_game_data(view.node());
    views_[slot] = same_view ? views_[*previous] : std::make_shared<const Data>(std::move(view));

    if (same_view && before[*previous] == before[slot]) {
      patches[slot] = patches[*previous];
    } else if (before[slot]) {
      patches[slot] = patch_between(before[slot]->node(), views_[slot]->node());
    }
    previous = slot;
  }
  return patches;
}

SentViews::SharedView SentViews::replace(const match::RoomState& state, Seat seat) {
  Data view = encode(match_view_of(state, seat));
  check_game_data(view.node());
  return std::exchange(views_[seat], std::make_shared<const Data>(std::move(view)));
}

std::string SentViews::TickWriter::write(Viewer viewer, std::size_t more_items) {
  SharedView& sent = views_.views_[slot_of(state_, viewer)];
  Data game_view = state_.view(viewer);
  if (sent != before_ || game_view != game_view_) {
    before_ = sent;
    game_view_ = std::move(game_view);
    const Node old_game_view = sent->node().find("view").value();
    patch_ = diff(old_game_view, game_view_.node());
    check_game_change(game_view_.node(), patch_.node());
    after_ = sent;
    if (old_game_view != game_view_.node()) {
      // The game's view is the last field of a MatchView, so the rest can be copied.
      std::string changed(sent->encoded().substr(0, sent->size() - old_game_view.encoded().size()));
      changed += game_view_.encoded();
      after_ = std::make_shared<const Data>(std::move(changed));
    }
  }
  sent = after_;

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
