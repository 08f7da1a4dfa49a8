#include "services/handlers/handlers.h"

namespace parlor::services::handlers {
namespace {

struct SendPushes {
  static constexpr std::string_view name = "post";
  SessionAddress sender;
  std::vector<Push> pushes;
};
PARLOR_FIELDS(SendPushes, sender, pushes)

/// Sends it to the sessions of one loop, and returns how many it was for.
std::size_t deliver(const session::PlayerIndex& index, const Push& push) {
  const session::PlayerIndex::ByPlayer& sessions = index.of_dialect(push.dialect);
  const auto notice = std::make_shared<const Notice>(push.notice);
  if (!push.players) {
    for (const auto& [player, session] : sessions) {
      if (player != push.except) session->notify(notice);
    }
    return sessions.size();
  }
  std::size_t receivers = 0;
  for (const std::string& player : *push.players) {
    const auto found = sessions.find(player);
    if (found == sessions.end()) continue;
    found->second->notify(notice);
    ++receivers;
  }
  return receivers;
}

void send_pushes_and_finish(const Request& request, HandlerCall& call, const Outcome& outcome) {
  if (!outcome.refused) Handlers::send_output(request.context, call, request.session.address());
  request.session.finish(outcome);
}

}  // namespace

Handlers::Handlers(Registry& registry) : backend_(registry.settings.backend) {
  registry.on_loop_start([this](LoopContext& context) {
    loops_.emplace_back();
    context.messenger.on<SendPushes>(
        [&sessions = context.sessions](const SendPushes& message, const cluster::Envelope&) {
          net::Cost cost;
          for (const Push& push : message.pushes)
            cost += net::Cost::of_sending(push.notice.data.size(), deliver(sessions.players(), push));
          if (message.sender.member != 0) sessions.charge(message.sender, cost);
        });
  });
}

void Handlers::set_directory(LoopContext& context, Directory directory) {
  const auto new_id = [&ids = context.db.backend()] { return ids.new_id(); };
  loops_[context.loop.index()] = {
      std::make_shared<HandlerEnvironment>(HandlerEnvironment{std::move(directory), backend_, new_id})};
  for (const auto& listener : listeners_) listener(context);
}

std::shared_ptr<HandlerCall> Handlers::prepare(LoopContext& context, std::string name, Sender sender,
                                               std::function<Data(Context&)> handler) const {
  return std::make_shared<HandlerCall>(HandlerCall{.environment = state_of(context).environment,
                                                   .name = std::move(name),
                                                   .handler = std::move(handler),
                                                   .sender = std::move(sender),
                                                   .now = context.loop.unix_time(),
                                                   .random = context.entropy.fork()});
}

void Handlers::send_output(LoopContext& context, HandlerCall& call, const SessionAddress& payer) {
  if (!call.pushes.empty()) context.messenger.send_all(SendPushes{payer, std::move(call.pushes)});
  for (const store::Task& request : call.requests) context.tasks.run(request);
}

void Handlers::run(const Request& request, std::string name, std::function<Data(Context&)> handler,
                   const Framing* framing) {
  if (!request.session.identity()) return request.refuse(unauthenticated());
  const Player& who = request.who();
  const auto call = prepare(request.context, std::move(name), {who.player, who.name, who.guest}, std::move(handler));
  call->framing = framing;
  call->take_space = request.space_taker();
  if (directory(request.context).hooks().empty()) return start(request, call);
  request.after_hooks([this, request, call] { start(request, call); });
}

void Handlers::start(const Request& request, const std::shared_ptr<HandlerCall>& call) {
  if (loops_[request.context.loop.index()].writers.contains(call->name)) return run_for_writing(request, call);
  run_for_reading(request, call);
}

void Handlers::run_for_reading(const Request& request, const std::shared_ptr<HandlerCall>& call) {
  struct Attempt {
    std::optional<Outcome> outcome;
    net::Cost cost;
  };
  const auto work = [&loop = request.context.loop, call](store::Sql& sql) {
    Attempt attempt;
    attempt.cost = store::measure(loop, sql, [&] { attempt.outcome = call->run_for_reading(sql); });
    return attempt;
  };
  const auto go_on = [this, request, call](const std::optional<Attempt>& attempt) {
    if (attempt) request.session.charge(attempt->cost);
    if (!attempt || !attempt->outcome) return run_for_writing(request, call);
    // Its answer is stored all the same, so that a resent call does not push again.
    request.session.transact(
        store::Lane::journal, [outcome = *attempt->outcome](store::Sql&, const auto&) { return outcome; },
        [request, call](const Outcome& outcome) { send_pushes_and_finish(request, *call, outcome); });
  };
  request.context.db.run(store::Lane::handler_read, work, request.later(go_on));
}

void Handlers::run_for_writing(const Request& request, const std::shared_ptr<HandlerCall>& call) {
  const auto work = [call](store::Sql& sql, const auto&) { return call->run_for_writing(sql); };
  request.session.transact(store::Lane::handler_write, work, [this, request, call](const Outcome& outcome) {
    constexpr std::size_t max_remembered = 1024;  // A dialect's fallback has a name for each code that clients send.
    std::set<std::string>& writers = loops_[request.context.loop.index()].writers;
    if (!call->has_written) {
      writers.erase(call->name);
    } else if (writers.size() < max_remembered) {
      writers.insert(call->name);
    }
    send_pushes_and_finish(request, *call, outcome);
  });
}

}  // namespace parlor::services::handlers
