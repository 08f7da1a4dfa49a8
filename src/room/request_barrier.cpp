#include "room/request_barrier.h"

#include "room/rooms.h"

namespace parlor::room {
namespace {

struct FinishRequests {
  static constexpr std::string_view name = "finish_requests";
  using Answer = bool;
  cluster::Revision before = 0;
};
PARLOR_FIELDS(FinishRequests, before)

}  // namespace

RequestBarrier::RequestBarrier(cluster::Exchange& exchange, const Rooms& rooms) : exchange_(exchange), rooms_(rooms) {
  exchange.on_question<FinishRequests>([this](const FinishRequests& asked, const auto& respond) {
    Question& question = questions_.emplace_back(Question{asked.before, {}, [respond] { respond(true); }});
    for (const Room* room : rooms_.all()) {
      if (room->has_request_from_before(asked.before)) question.rooms.push_back(room->table().state().room);
    }
    timer_.start(exchange_.loop(), 0);
  });
}

void RequestBarrier::pass(net::Loop::Task then) {
  const cluster::Revision revision = exchange_.map().revision;
  const std::vector<cluster::Place> homes = exchange_.homes();
  if (!exchange_.clustered() || passed_ == revision || homes.empty()) return then();
  const auto [round, is_new] = rounds_.try_emplace(revision, Round{homes.size()});
  round->second.waiting.push_back(std::move(then));
  if (!is_new) return;
  // A loop that goes instead of answering is fenced out, which is as good.
  for (const cluster::Place home : homes)
    exchange_.ask(home, FinishRequests{revision}, [this, revision](std::optional<bool>) { count_answer(revision); });
}

void RequestBarrier::count_answer(cluster::Revision revision) {
  if (--rounds_.at(revision).awaited > 0) return;
  passed_ = std::max(passed_.value_or(revision), revision);
  const auto round = rounds_.extract(revision);
  for (const net::Loop::Task& then : round.mapped().waiting) then();
}

void RequestBarrier::review_questions() {
  constexpr Millis interval_ms = 5;
  for (Question& question : std::exchange(questions_, {})) {
    std::erase_if(question.rooms, [&](const std::string& id) {
      const Room* room = rooms_.find(id);
      return !room || !room->has_request_from_before(question.revision);
    });
    if (question.rooms.empty()) {
      question.respond();
    } else {
      questions_.push_back(std::move(question));
    }
  }
  if (!questions_.empty()) timer_.start(exchange_.loop(), interval_ms);
}

}  // namespace parlor::room
