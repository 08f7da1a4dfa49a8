#include "room/signal.h"

#include <algorithm>

#include "room/charges.h"
#include "room/refusals.h"

namespace parlor::room {
namespace {

Verdict check(const Table& table, const Member* sender, const Signal& signal) {
  if (!sender) return not_in_room();
  if (!table.info().signals && !table.state().policy.needs_simulation)
    return Refusal{"no_signals", "this game does not relay data"};
  if (!sender->seat) return not_seated();
  const auto& members = table.state().members;
  if (signal.to == Signal::To::seat && std::ranges::find(members, signal.seat, &Member::seat) == members.end()) {
    return Refusal{"no_such_seat", "nobody sits there"};
  }
  return {};
}

}  // namespace

std::size_t relay(const Table& table, MemberId sender_id, const Signal& signal, const Roll& roll) {
  const Member* sender = table.state().find(sender_id);
  if (const Verdict refusal = check(table, sender, signal)) {
    roll.notify(sender_id, make_notice(Topic::error, encode(*refusal)));
    return 0;
  }
  Audience audience = Audience::all();
  if (signal.to == Signal::To::others) audience = Audience::all_but(*sender->seat);
  if (signal.to == Signal::To::seat) audience = Audience::only(signal.seat);

  std::string pair;
  pair.reserve(signal.data.size() + 4);
  Writer(pair).list(2).integer(*sender->seat).value(signal.data.node());
  const NoticePtr notice = make_notice(Topic::relay, Data(std::move(pair)));
  std::size_t seated = 0;
  std::size_t watching = 0;
  for (const Member& receiver : table.state().members) {
    if (!audience.includes(receiver.seat)) continue;
    roll.notify(receiver.id, notice);
    ++(receiver.seat ? seated : watching);
  }
  return seated + std::min(watching, most_watchers_paid_for);
}

}  // namespace parlor::room
