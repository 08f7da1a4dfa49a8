#include "replication/sent_views.h"

#include <algorithm>

#include "base/compact_patch.h"
#include "base/compact_type.h"
#include "base/patch.h"
#include "replication/view.h"

namespace parlor::replication {
namespace {

Node game_view_in(const Data& match_view) { return match_view.node().find("view").value(); }

/// The game's view is the last field of a MatchView, so the rest can be copied.
SharedView with_game_view(const Data& match_view, Node old_game_view, Node game_view) {
  const std::string_view rest = match_view.encoded().substr(0, match_view.size() - old_game_view.encoded().size());
  std::string changed;
  changed.reserve(rest.size() + game_view.encoded().size());
  changed.append(rest).append(game_view.encoded());
  return std::make_shared<const Data>(std::move(changed));
}

Data as_byte_string(std::string_view patch) {
  std::string encoded;
  Writer(encoded).bytes(patch);
  return Data(std::move(encoded));
}

}  // namespace

NoticePtr patch_between(Node before, Node after) {
  return before == after ? nullptr : make_notice(Topic::patch, diff(before, after));
}

std::vector<Viewer> viewers_of(const match::RoomState& state) {
  const std::vector<match::Member>& members = state.data().members;
  std::vector<Viewer> viewers;
  viewers.reserve(std::min<std::size_t>(members.size(), state.data().seats + 1));
  for (const match::Member& member : members) {
    if (member.seat) viewers.push_back(member.seat);
  }
  if (viewers.size() < members.size()) viewers.emplace_back();
  return viewers;
}

Data ViewChange::make_patch(PatchForm form) const {
  if (form == PatchForm::plain) {
    Data patch = diff(before_, after_);
    check_game_change(after_, patch.node());
    return patch;
  }
  check_game_data_size(after_);
  return as_byte_string(compact_diff(state_.rules()->compact_types().view, before_, after_));
}

std::string ViewChange::push(PatchForm form, Viewer viewer, std::span<const Ack> acks, std::size_t more_items) {
  std::optional<Data>& patch = form == PatchForm::plain ? plain_ : compact_;
  if (!patch) patch = make_patch(form);
  return push_of(*patch, viewer, acks, more_items);
}

std::string ViewChange::push(std::span<const Node> earlier, Viewer viewer, std::span<const Ack> acks,
                             std::size_t more_items) {
  // Slots that have seen the same share their views, so the addresses tell.
  const auto address = [](Node view) { return view.encoded().data(); };
  for (const CumulativePatch& made : cumulative_) {
    if (std::ranges::equal(made.earlier, earlier, {}, address, address))
      return push_of(made.patch, viewer, acks, more_items);
  }
  check_game_data_size(after_);
  const Type& type = state_.rules()->compact_types().view;
  cumulative_.push_back({earlier, as_byte_string(cumulative_diff(type, earlier, after_))});
  return push_of(cumulative_.back().patch, viewer, acks, more_items);
}

std::string ViewChange::push_of(const Data& patch, Viewer viewer, std::span<const Ack> acks,
                                std::size_t more_items) const {
  std::string push;
  push.reserve(patch.size() + 16);
  Writer out(push);
  out.list((viewer ? 4 : 2) + more_items).integer(state_.data().tick).value(patch.node());
  if (!viewer) return push;
  const Ack ack = acks.empty() ? Ack() : acks[*viewer];
  out.integer(ack.seq).integer(ack.spare);
  return push;
}

std::vector<NoticePtr> SentViews::update_all(const match::RoomState& state) {
  const std::size_t slots = state.data().seats + 1;
  std::vector<SharedView> before = std::exchange(views_, std::vector<SharedView>(slots));
  before.resize(slots);
  std::vector<NoticePtr> patches(slots);
  std::optional<std::size_t> previous;
  const std::vector<Viewer> viewers = viewers_of(state);
  std::size_t index = 0;
  state.views(viewers, [&](Node game_view, bool is_repeat) {
    const Viewer viewer = viewers[index];
    const std::size_t slot = slot_of(state, viewer);
    bool same_view = is_repeat && state.at(viewer) == state.at(viewers[index - 1]) &&
                     state.delays(viewer) == state.delays(viewers[index - 1]);
    if (!same_view) {
      Data view = encode(match_view_of(state, viewer, Data(game_view)));
      same_view = previous && *views_[*previous] == view;
      if (!same_view) check_game_data(view.node());
      if (!same_view) views_[slot] = std::make_shared<const Data>(std::move(view));
    }
    if (same_view) views_[slot] = views_[*previous];

    if (same_view && before[*previous] == before[slot]) {
      patches[slot] = patches[*previous];
    } else if (before[slot]) {
      patches[slot] = patch_between(before[slot]->node(), views_[slot]->node());
    }
    previous = slot;
    ++index;
  });
  return patches;
}

SharedView SentViews::replace(const match::RoomState& state, Seat seat) {
  Data view = encode(match_view_of(state, seat));
  check_game_data(view.node());
  return std::exchange(views_[seat], std::make_shared<const Data>(std::move(view)));
}

void SentViews::tick(const match::RoomState& state, const std::vector<Viewer>& viewers, const TakeChange& take) {
  // In a game without secrets every viewer makes the same step, so the last one is kept for the next viewer.
  SharedView before;
  SharedView after;
  std::optional<ViewChange> change;
  std::size_t index = 0;
  state.views(viewers, [&](Node game_view, bool is_repeat) {
    SharedView& sent = views_[slot_of(state, viewers[index])];
    if (sent != before || (!is_repeat && game_view != game_view_in(*after))) {
      before = sent;
      const Node old_game_view = game_view_in(*before);
      after = old_game_view == game_view ? before : with_game_view(*before, old_game_view, game_view);
      change.emplace(state, before, old_game_view,
                     Node(after->encoded().substr(after->size() - game_view.encoded().size())));
    }
    sent = after;
    take(index++, *change);
  });
}

}  // namespace parlor::replication
