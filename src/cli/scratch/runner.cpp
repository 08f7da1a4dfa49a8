#include "cli/scratch/runner.h"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "base/failure.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/scratch/database.h"
#include "cli/scratch/offline_context.h"
#include "match/room_data.h"
#include "services/handlers/outgoing.h"
#include "services/players/players.h"

namespace parlor::scratch {
namespace {

namespace handlers = services::handlers;

/// This is the start of 2025. The real time would keep a seed from giving the same playout twice.
constexpr Millis earliest_time = 1'735'689'600'000;

}  // namespace

Runner::Runner(const Bench& bench, testkit::Playout& playout)
    : bench_(bench),
      playout_(playout),
      environment_(std::make_shared<handlers::HandlerEnvironment>(handlers::HandlerEnvironment{bench.directory})),
      now_(earliest_time + playout.random.below(365) * services::day_ms) {
  environment_->new_id = [last_id = std::int64_t{0}]() mutable { return ++last_id; };
  for (const auto& [name, value] : bench.plan.secrets)
    environment_->backend.secrets[boost::to_lower_copy(name)] = value;
  const Player bot = match::bot_in(0);
  introduce({bot.player, bot.name, false, true});
}

std::optional<Data> Runner::run(const Run& run) {
  if (!run.sender.player.empty()) introduce(run.sender);
  Outcome outcome = run_alone(run);
  answer_requests();
  return outcome.refused ? std::nullopt : std::optional(std::move(outcome.data));
}

void Runner::invent_players(Node value) {
  if (value.kind() == Kind::text) services::players::add_guest(bench_.sql, OfflineContext::id_for(value.text()), now_);
  if (value.kind() == Kind::list) {
    for (Cursor items = value.items(); items;) invent_players(items.next());
  }
  if (value.kind() == Kind::map) {
    for (Cursor entries = value.entries(); entries;) {
      entries.next();
      invent_players(entries.next());
    }
  }
}

void Runner::introduce(const Sender& sender) {
  // All bots share the wallet of everyone, so they count as one.
  if (!introduced_.emplace(sender.bot ? Context::everyone : sender.player).second) return;
  if (!sender.bot) services::players::add_guest(bench_.sql, sender.player, now_);
  if (!bench_.plan.prepare) return;
  run_alone({"", "prepare", Role::route, sender, Data(), [this](Context& context) {
               bench_.plan.prepare(context);
               return Data();
             }});
}

Outcome Runner::run_alone(const Run& run) {
  const std::string label = run.kind + run.name;
  playout_.note(label + (run.sender.player.empty() ? "" : " for " + run.sender.player) +
                (run.given == Data() ? "" : ": " + to_json(run.given.node())));
  Outcome outcome;
  const std::optional<std::string> failure = failure_of([&] {
    if (run.role == Role::on_enter || run.role == Role::later_hook) {
      outcome = run_handler(run);
    } else {
      totals_.allow_change([&] { outcome = run_handler(run); });
    }
  });
  if (failure) throw std::runtime_error(label + " failed: " + without_database_name(*failure));

  const Verdict refusal = outcome.refused ? decode<Refusal>(outcome.data.node()) : Verdict();
  if (refusal && run.role == Role::later_hook) {
    throw std::runtime_error(
        fmt::format("{} has refused with {}, and a server would try it again and again", label, quote(refusal->code)));
  }
  if (refusal) playout_.history += " was refused with " + refusal->code;
  bench_.tally.count(label, refusal);
  return outcome;
}

Outcome Runner::run_handler(const Run& run) {
  std::vector<HttpRequest> requests;
  const auto handler = [&](Context& real) {
    OfflineContext context(real, environment_->backend, requests);
    return run.handler(context);
  };
  now_ += playout_.random.below(1000);
  handlers::HandlerCall call{environment_, run.name, handler, run.sender, now_, playout_.random.fork()};
  call.is_deferred = run.role == Role::job || run.role == Role::later_hook;
  call.names_bots = run.role == Role::later_hook && run.sender.player.empty();

  Outcome outcome = call.run_for_writing(bench_.sql);
  if (call.failure) throw std::runtime_error(*call.failure);
  if (outcome.refused) return outcome;
  for (HttpRequest& request : requests) unanswered_.push_back({run.sender, std::move(request)});
  return outcome;
}

/// A reply handler may make a request in its turn, so this stops after some of them.
void Runner::answer_requests() {
  constexpr int max_replies = 8;
  for (int replies = 0; !unanswered_.empty() && replies < max_replies; unanswered_.pop_front()) {
    const Sent sent = unanswered_.front();
    const HttpRequest& request = sent.request;
    if (request.on_reply.empty()) continue;
    ++replies;
    const HttpReply reply = reply_to(request);
    const Data given = encode(std::map<std::string, Data>{{"status", encode(reply.status)}, {"json", reply.json}});
    run_alone({"reply handler ", request.on_reply, Role::job, sent.sender, given, [&](Context& context) {
                 (*bench_.directory.reply(request.on_reply))(context, reply);
                 return Data();
               }});
  }
  unanswered_.clear();
}

HttpReply Runner::reply_to(const HttpRequest& request) {
  const std::optional<HttpReply> answer =
      bench_.plan.answer ? bench_.plan.answer(request, playout_.random) : std::nullopt;
  if (!answer) return handlers::reply_for_handler({.error = "a test sends no request"}, request.data);
  HttpReply reply = handlers::reply_for_handler({answer->status, answer->body}, request.data);
  invent_players(reply.json.node());
  return reply;
}

}  // namespace parlor::scratch
