// What a room sends to its members, and what it charges them.
#include "protocol/refusals.h"
#include "replication/view.h"
#include "room/room.h"

namespace parlor::room {

void Room::show(const Job& job) {
  const SessionAddress& from = job.caller.from;
  const match::Member* viewer = data().closed ? nullptr : data().find(from.member);
  if (!viewer) {
    if (job.kind == Kind::refresh && !core_.writes.holds_departure_of(from.member))
      context().sender.notify(from, gone_notice(data().room));
    return answer(job, Outcome::refusal(not_in_room()));
  }

  if (job.kind == Kind::look) {
    Outcome outcome = Outcome::refusal(game_error());
    guard(job.kind, [&] { outcome = {.data = replication::whole_view(state(), viewer->seat)}; });
    return release_view({.caller = job.caller, .request_revision = job.revision, .outcome = std::move(outcome)});
  }

  NoticePtr view;
  const PatchForm form = core_.addresses.forms().of(viewer->id);
  if (!guard(job.kind, [&] { view = replicator_->restart(state(), viewer->seat, form); })) return;
  pacer_->on_refresh(*viewer);
  journal::HeldReply reply{job.caller};
  if (const NoticePtr result = replication::missed_result(state(), *viewer))
    reply.deliveries.push_back({viewer->id, result});
  reply.deliveries.push_back({viewer->id, view});
  release_view(std::move(reply));
}

void Room::release_view(journal::HeldReply reply) {
  if (pacer_->holds_views() && !core_.writes.is_all_stored()) return core_.writes.hold_behind(std::move(reply));
  for (const auto& [member, notice] : reply.deliveries) deliver(member, notice);
  answer(reply, std::move(reply.outcome));
}

void Room::refresh_all() {
  if (data().closed) return;
  for (const match::Member& member : data().members) show({Kind::refresh, {{member.id}}});
}

void Room::deliver(MemberId member, const NoticePtr& notice) {
  if (core_.writes.hold_for_newcomer(member, notice)) return;
  if (notice->topic == Topic::view) pacer_->before_view(member);
  core_.notify(member, notice);
  if (notice->topic != Topic::left) return;
  core_.absences.remove(member);
  core_.addresses.forget(member);
}

void Room::answer(const Job& job, Outcome outcome) {
  if (job.kind == Kind::request || job.kind == Kind::look || job.caller.on_outcome)
    context().sender.answer_caller(job.caller, std::move(outcome));
}

void Room::answer(const journal::HeldReply& reply, Outcome outcome) {
  if (reply.request_revision || reply.caller.on_outcome)
    context().sender.answer_caller(reply.caller, std::move(outcome));
}

void Room::charge_deliveries(const Job& job, const match::Action& action,
                             const std::vector<replication::Delivery>& deliveries) {
  if (job.kind != Kind::request) return;
  const bool is_command = std::holds_alternative<match::Act>(action);
  net::Cost cost;
  std::size_t counted = 0;
  for (const auto& [member, notice] : deliveries) {
    if (member == job.caller.from.member) continue;
    if (is_command && ++counted > most_watchers_paid_for) break;
    cost += net::Cost::of_sending(notice->data.size(), 1);
  }
  context().costs.add(job.caller.from, cost);
}

}  // namespace parlor::room
