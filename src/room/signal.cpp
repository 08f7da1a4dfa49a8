#include "room/signal.h"

#include <algorithm>

#include "protocol/refusals.h"
#include "room/cost_reporter.h"

namespace parlor::room {
namespace {

Verdict check(const match::RoomState& state, const match::Member* sender, const Signal& signal) {
  if (!sender) return not_in_room();
  if (!state.info().signals && !state.data().policy.needs_simulation)
    return Refusal{"no_signals", "this game does not relay data"};
  if (!sender->seat) return not_seated();
  const auto& members = state.data().members;
  if (signal.to == Signal::To::seat && std::ranges::find(members, signal.seat, &match::Member::seat) == members.end()) {
    return Refusal{"no_such_seat", "nobody sits there"};
  }
  return {};
}

}  // namespace

void relay(const RoomCore& room, MemberId sender_id, const Signal& signal) {
  const match::Member* sender = room.data().find(sender_id);
  if (const Verdict refusal = check(room.state, sender, signal))
    return room.notify(sender_id, make_notice(Topic::error, encode(*refusal)));

  Audience audience = Audience::all();
  if (signal.to == Signal::To::others) audience = Audience::all_but(*sender->seat);
  if (signal.to == Signal::To::seat) audience = Audience::only(signal.seat);

  std::string pair;
  pair.reserve(signal.data.size() + 4);
  Writer(pair).list(2).integer(*sender->seat).value(signal.data.node());
  const NoticePtr notice = std::make_shared<Notice>(
      Notice{.topic = Topic::relay, .data = Data(std::move(pair)), .may_be_lost = signal.may_be_lost});
  std::size_t seated = 0;
  std::size_t watching = 0;
  for (const match::Member& receiver : room.data().members) {
    if (!audience.includes(receiver.seat)) continue;
    room.notify(receiver.id, notice);
    if (receiver.seat) {
      ++seated;
    } else {
      ++watching;
    }
  }
  const std::size_t paid_for = seated + std::min(watching, most_watchers_paid_for);
  room.context.costs.add(room.addresses.of(sender_id), net::Cost::of_sending(signal.data.size(), paid_for));
}

}  // namespace parlor::room
