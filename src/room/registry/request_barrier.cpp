#include "room/registry/request_barrier.h"

#include "room/registry/rooms.h"

namespace parlor::room {
namespace {

struct FinishRequests {
  static constexpr std::string_view name = "finish_requests";
  using Answer = bool;
  cluster::Revision before = 0;
};
PARLOR_FIELDS(FinishRequests, before)

}  // namespace

RequestBarrier::RequestBarrier(cluster::Messenger& messenger, const Rooms& rooms)
    : messenger_(messenger), rooms_(rooms) {
  messenger.on_question<FinishRequests>([this](const FinishRequests& asked, const auto& respond) {
    Question& question = questions_.emplace_back(Question{asked.before, {}, [respond] { respond(true); }});
    for (const Room* room : rooms_.all()) {
      if (room->has_request_from_before(asked.before)) question.rooms.push_back(room->state().data().room);
    }
    timer_.start(messenger_.loop(), 0);
  });
}

void RequestBarrier::pass(net::Loop::Task then) {
  const cluster::Revision revision = messenger_.map().revision;
  const std::vector<cluster::LoopAddress> homes = messenger_.homes();
  if (passed_ == revision || homes.empty()) return then();
  const auto [round, is_new] = rounds_.try_emplace(revision, Round{homes.size()});
  round->second.waiting.push_back(std::move(then));
  if (!is_new) return;
  // A loop that goes away without answering is fenced out, so its requests cannot take effect either.
  for (const cluster::LoopAddress home : homes)
    messenger_.ask(home, FinishRequests{revision}, [this, revision](std::optional<bool>) { count_answer(revision); });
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
  if (!questions_.empty()) timer_.start(messenger_.loop(), interval_ms);
}

}  // namespace parlor::room
