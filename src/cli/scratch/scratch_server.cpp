#include "cli/scratch/scratch_server.h"

#include "match/room_data.h"
#include "services/handlers/hooks.h"

namespace parlor::scratch {
namespace {

using Role = Runner::Role;
using GameHooks = services::handlers::Directory::Hooks;

constexpr int callers = 3;

Sender sender_of(const Player& who) { return {who.player, who.name, who.guest, match::is_bot(who.player)}; }

GameHooks hooks_in(const Bench& bench, const std::string& game) {
  const GameHooks* hooks = bench.directory.hooks_of(game);
  return hooks ? *hooks : GameHooks();
}

}  // namespace

std::vector<std::string> caller_ids() {
  std::vector<std::string> ids;
  for (int number = 1; number <= callers; ++number) ids.push_back(testkit::scratch_player(number).player);
  return ids;
}

void expect_handlers(Tally& tally, const Routes& routes) {
  for (const auto& [game, hook] : routes.exit_hooks) tally.expect(game + ".on_exit", "Nobody got a seat.");
  for (const auto& [game, hook] : routes.result_hooks) tally.expect(game + ".on_result", "No match ended.");
  for (const auto& [name, handler] : routes.replies) tally.expect("reply handler " + name, "No request named it.");
}

ScratchServer::ScratchServer(const Bench& bench, std::string game, testkit::Playout& playout)
    : plan_(bench.plan),
      game_(std::move(game)),
      hooks_(hooks_in(bench, game_)),
      random_(playout.random),
      runner_(bench, playout) {}

void ScratchServer::run_routes_and_jobs() {
  std::vector<std::function<void()>> steps;
  for (const script::HandlerPlan::Call& route : plan_.calls) steps.insert(steps.end(), 2, [&] { call(route); });
  for (const Routes::Job& job : plan_.routes.jobs) steps.emplace_back([&] { run_job(job); });
  random_.shuffle(steps);
  for (const std::function<void()>& step : steps) step();
  runner_.wait(random_.below(2 * services::day_ms));  // What is allowed once a day is then often allowed again.
}

void ScratchServer::call(const script::HandlerPlan::Call& route) {
  const Sender sender = sender_of(testkit::scratch_player(1 + random_.below(callers)));
  const Data args = draw(route.arguments);
  runner_.run({route.is_admin ? "admin route " : "route ", route.name, Role::route, sender, args,
               [&](Context& context) { return route.handler(context, args.node()); }});
}

void ScratchServer::run_job(const Routes::Job& job) {
  runner_.run({"job ", job.name, Role::job, {}, Data(), [&](Context& context) {
                 job.handler(context);
                 return Data();
               }});
}

std::optional<Data> ScratchServer::enter(const Player& who, const SeatEntry<>& entry) {
  const Sender sender = sender_of(who);
  if (!hooks_.enter) {
    runner_.introduce(sender);
    return Data();
  }
  const SeatEntry<Data> given{entry.room, entry.seat, entry.options, draw(plan_.entry_arguments)};
  // Bots are counted apart, since they are often refused for a reason of their own, such as an empty house wallet.
  return runner_.run({sender.bot ? "a bot's " : "", game_ + ".on_enter", Role::on_enter, sender, given.args,
                      [&](Context& context) { return services::handlers::run_enter_hook(hooks_, context, given); }});
}

void ScratchServer::exit(const Player& who, const SeatExit<Data>& exit) {
  if (!hooks_.exit) return;
  const Data given = encode(std::map<std::string, Data>{{"data", exit.data}, {"reason", encode(exit.reason)}});
  runner_.run({"", game_ + ".on_exit", Role::later_hook, sender_of(who), given, [&](Context& context) {
                 hooks_.exit(context, exit);
                 return Data();
               }});
}

void ScratchServer::result(const MatchSummary& summary) {
  if (!hooks_.result) return;
  MatchSummary dated = summary;
  dated.finished_at = runner_.now();
  runner_.run({"", game_ + ".on_result", Role::later_hook, {}, encode(summary.result), [&](Context& context) {
                 hooks_.result(context, dated);
                 return Data();
               }});
}

Data ScratchServer::draw(const script::HandlerPlan::Arguments& arguments) {
  Data args = arguments(random_);
  runner_.invent_players(args.node());
  return args;
}

}  // namespace parlor::scratch
