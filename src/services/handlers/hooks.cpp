#include "services/handlers/hooks.h"

#include "services/handlers/deferred.h"
#include "store/sealed.h"

namespace parlor::services::handlers {
namespace {

/// The subject of a stay's task.
struct Occupant {
  Sender sender;
  Seat seat = 0;
};
PARLOR_FIELDS(Occupant, sender, seat)

struct EntryOutcome {
  Outcome outcome;
  net::Cost cost;
};

const Directory::Hooks& hooks_for(const store::Task& task, const HandlerCall& call) {
  static const Directory::Hooks none;
  const Directory::Hooks* hooks = call.environment->directory.hooks_of(task.name);
  return hooks ? *hooks : none;
}

void prepare_exit(const store::Task& stay, HandlerCall& call) {
  const Routes::ExitHandler& hook = hooks_for(stay, call).exit;
  if (!hook) throw std::runtime_error("this server has no on_exit for that game");
  const auto [sender, seat] = decode<Occupant>(store::unseal(stay.sealed_subject));
  call.sender = sender;
  call.handler = [&hook, exit = SeatExit<Data>{stay.room, seat, stay.reason, Data(store::unseal(stay.sealed_data))}](
                     Context& context) {
    hook(context, exit);
    return Data();
  };
}

void prepare_result(const store::Task& task, HandlerCall& call) {
  const Routes::ResultHandler& hook = hooks_for(task, call).result;
  if (!hook) throw std::runtime_error("this server has no on_result for that game");
  call.names_bots = true;
  call.handler = [&hook, summary = decode<MatchSummary>(store::unseal(task.sealed_subject), Missing::keep_default)](
                     Context& context) {
    hook(context, summary);
    return Data();
  };
}

/// New handlers may be the mended ones, so what has failed is tried again at once.
void retry_failed_hooks(LoopContext& context) {
  if (context.loop.index() != 0) return;
  const auto retry = [now = context.loop.unix_time()](store::Sql& sql) {
    for (const store::TaskKind kind : {store::TaskKind::exit, store::TaskKind::result, store::TaskKind::reply})
      store::retry_failed_tasks(sql, kind, now);
  };
  context.loop.post([&context, retry] {
    context.db.run(store::Lane::service, retry, [&context](bool /*stored*/) { context.tasks.look(); });
  });
}

}  // namespace

Data run_enter_hook(const Directory::Hooks& hooks, Context& context, const SeatEntry<Data>& entry) {
  Data data = hooks.enter ? hooks.enter->handler(context, entry) : Data();
  if (data.size() > max_seat_data_bytes) throw std::length_error("a seat's data is at most 16 KiB");
  return data;
}

Hooks::Hooks(Registry& registry)
    : handlers_(registry.shared<Handlers>()), stores_rooms_(registry.settings.stores_rooms) {
  registry.add_seat_data_source(*this);
  registry.on_task(store::TaskKind::exit, [this](LoopContext& context, const store::TaskRef& task, store::Done done) {
    run_deferred(handlers_, context, task.id, task.name + ".on_exit", prepare_exit, std::move(done));
  });
  registry.on_task(store::TaskKind::result, [this](LoopContext& context, const store::TaskRef& task, store::Done done) {
    run_deferred(handlers_, context, task.id, task.name + ".on_result", prepare_result, std::move(done));
  });
  handlers_.on_new_directory([this](LoopContext& context) {
    const Directory& directory = handlers_.directory(context);
    if (!directory.hooks().empty() || directory.has_replies()) retry_failed_hooks(context);
  });
}

bool Hooks::serves(const LoopContext& context, const Info& game) const {
  const Directory::Hooks* hooks = hooks_of(context, game.name);
  return hooks && (hooks->enter || hooks->exit);
}

bool Hooks::has_result_hook(const LoopContext& context, const Info& game) const {
  const Directory::Hooks* hooks = hooks_of(context, game.name);
  return hooks && hooks->result;
}

std::optional<Type> Hooks::args_type(const LoopContext& context, const Info& game) const {
  const std::optional<Routes::EnterHook>& hook = hooks_of(context, game.name)->enter;
  return hook ? std::optional(hook->args) : std::nullopt;
}

Verdict Hooks::check_args(const LoopContext& context, const Info& game, Node args) const {
  try {
    if (const std::optional<Routes::EnterHook>& hook = hooks_of(context, game.name)->enter) hook->check_args(args);
    return {};
  } catch (const Refused& refused) {
    return Refusal{refused.code, refused.what()};
  }
}

void Hooks::enter(LoopContext& context, const room::Entrant& entrant, store::Task stay, room::SeatHooks::Entered then) {
  const Player& who = entrant.who;
  const Sender sender{who.player, who.name, who.guest, match::is_bot(who.player)};
  const std::shared_ptr<HandlerCall> call = handlers_.prepare(context, stay.name + ".on_enter", sender);
  const Directory::Hooks& hooks = hooks_for(stay, *call);
  const bool is_handed_back = hooks.exit != nullptr;
  if (is_handed_back && !stores_rooms_) {
    return context.loop.defer([then = std::move(then)] {
      then(Refusal{"unavailable", "this game's on_exit needs the setting room.journal"});
    });
  }

  call->handler = [&hooks, entry = SeatEntry<Data>{entrant.room, entrant.seat, entrant.options,
                                                   entrant.args.value_or(encode(NoArgs()))}](Context& given) {
    return run_enter_hook(hooks, given, entry);
  };
  stay.sealed_subject = store::seal(encode(Occupant{sender, entrant.seat}));
  const std::int64_t id = is_handed_back ? stay.id : 0;
  auto work = [&loop = context.loop, call, stay = std::move(stay), is_handed_back,
               node = context.messenger.here().node](store::Sql& sql) {
    EntryOutcome entered;
    entered.cost = store::measure(loop, sql, [&] {
      entered.outcome = call->run_for_writing(sql);
      if (entered.outcome.refused || !is_handed_back) return;
      store::Task paid = stay;
      paid.sealed_data = store::seal(entered.outcome.data);
      store::add_stay(sql, paid, node);
    });
    return entered;
  };
  auto finish = [&context, call, id, payer = entrant.payer,
                 then = std::move(then)](std::optional<EntryOutcome> entered) {
    if (!entered) return then(store::unavailable());
    if (payer.member != 0) context.sessions.charge(payer, entered->cost);
    if (entered->outcome.refused) return then(decode<Refusal>(entered->outcome.data.node()));
    Handlers::send_output(context, *call, payer);
    then(match::Stay{id, std::move(entered->outcome.data)});
  };
  // All bots of one seat number share an id, so a bot has no earlier stay of its own to wait for.
  if (sender.bot) return context.db.run(store::Lane::handler_write, std::move(work), std::move(finish));
  context.tasks.run_after_tasks_of(sender.player, store::Lane::handler_write, std::move(work), std::move(finish));
}

}  // namespace parlor::services::handlers
