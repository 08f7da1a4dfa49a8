// Handlers of your own: calls, hooks, jobs and dialects' messages. docs/routes.md is the manual.
//
//   Reward claim(Context& context, const Claim& args);
//   server.routes.add("daily.claim", claim);
//
// A handler runs off the event loops, as if it were alone, in a transaction. What it stores and answers happens
// together and once, or else not at all. Its pushes leave after that, and a crash may lose them.
#pragma once

#include "parlor/context.h"
#include "parlor/match_summary.h"
#include "parlor/schema.h"

namespace parlor {

/// A player or a bot is about to take a seat.
template <class Args = std::monostate>
struct SeatEntry {
  std::string room;
  Seat seat = 0;
  Data options;
  Args args;
};

/// A player or a bot has left a seat, or has not got it after all.
template <class SeatData = Data>
struct SeatExit {
  std::string room;
  Seat seat = 0;
  std::string reason;
  SeatData data;
};

/// When a job runs: at the times of a cron line, in UTC, or else at an interval.
struct JobSchedule {
  std::string cron{};
  Millis every_ms = 0;
};

/// Lists of handlers. Whatever is wrong with them, such as a name that is there twice, stops the server's start.
struct Routes {
  using CallHandler = std::function<Data(Context&, Node args)>;
  using MessageHandler = std::function<void(Context&, const DialectMessage&)>;
  using EnterHandler = std::function<Data(Context&, const SeatEntry<Data>&)>;
  using ExitHandler = std::function<void(Context&, const SeatExit<Data>&)>;
  using ResultHandler = std::function<void(Context&, const MatchSummary&)>;
  using ReplyHandler = std::function<void(Context&, const HttpReply&)>;
  using JobHandler = std::function<void(Context&)>;

  /// The name is "module.action", and the handler is `Result(Context&, const Args&)`. Both types have field lists, or
  /// the result is void. `parlor codegen` writes a client's call from them.
  template <class Handler>
  void add(std::string name, Handler handler) {
    calls.push_back(call_route(std::move(name), std::function(std::move(handler))));
  }
  /// Does the same for a call that only the admin API can make.
  template <class Handler>
  void add_admin(std::string name, Handler handler) {
    admin_calls.push_back(call_route(std::move(name), std::function(std::move(handler))));
  }

  /// The handler is `SeatData(Context&, const SeatEntry<Args>&)`. It refuses the seat by throwing Refused.
  template <class Handler>
  void on_enter(std::string game, Handler handler) {
    add_enter_hook(std::move(game), std::function(std::move(handler)));
  }
  /// The handler is `void(Context&, const SeatExit<SeatData>&)`. It takes effect once for each stay, however that ends.
  template <class Handler>
  void on_exit(std::string game, Handler handler) {
    add_exit_hook(std::move(game), std::function(std::move(handler)));
  }
  /// The handler takes effect once for each match of that game.
  void on_result(std::string game, ResultHandler handler) {
    result_hooks.push_back({std::move(game), std::move(handler)});
  }

  /// The name is "module.action", as HttpRequest::on_reply gives it.
  void on_reply(std::string name, ReplyHandler handler) { replies.push_back({std::move(name), std::move(handler)}); }
  /// The name is "module.action".
  void add_job(std::string name, JobSchedule schedule, JobHandler handler) {
    jobs.push_back({std::move(name), std::move(schedule), std::move(handler)});
  }

  /// A statement that makes or changes a table of your own. Each runs once in a database's life, in this order.
  void add_table(std::string statement) { tables.push_back(std::move(statement)); }

  /// Takes one code of `landlord`, `jungle`, `arpg` or `unet`, even one that Parlor would handle itself.
  void on_message(std::string dialect, MessageCode code, MessageHandler handler) {
    messages.push_back({std::move(dialect), code, std::move(handler)});
  }
  /// Takes the codes that nobody else does.
  void on_other_messages(std::string dialect, MessageHandler handler) {
    messages.push_back({std::move(dialect), std::nullopt, std::move(handler)});
  }
  /// Parlor then handles no message of that dialect itself.
  void use_framing_alone(std::string dialect) { framing_alone.push_back(std::move(dialect)); }

  struct CallRoute {
    std::string name;
    CallHandler handler;
    Type args{};
    Type result{};
  };
  struct MessageRoute {
    std::string dialect;
    std::optional<MessageCode> code;
    MessageHandler handler;
  };
  struct EnterHook {
    std::string game;
    EnterHandler handler;
    std::function<void(Node args)> check_args;  // It throws Refused.
    Type args{};
  };
  template <class Handler>
  struct Named {
    std::string name;
    Handler handler;
  };
  struct Job {
    std::string name;
    JobSchedule schedule;
    JobHandler handler;
  };
  std::vector<CallRoute> calls{};
  std::vector<std::string> tables{};
  std::vector<MessageRoute> messages{};
  std::vector<std::string> framing_alone{};
  std::vector<CallRoute> admin_calls{};
  std::vector<EnterHook> enter_hooks{};
  std::vector<Named<ExitHandler>> exit_hooks{};
  std::vector<Named<ResultHandler>> result_hooks{};
  std::vector<Named<ReplyHandler>> replies{};
  std::vector<Job> jobs{};

 private:
  template <class Args>
  static Args arguments(Node given) {
    try {
      return decode<Args>(given);
    } catch (const BadValue& error) {
      throw Refused("bad_argument", error.what());
    }
  }

  template <class Result, class Parameter>
  static CallRoute call_route(std::string name, std::function<Result(Context&, Parameter)> handler) {
    using Args = std::remove_cvref_t<Parameter>;
    using Answer = std::conditional_t<std::is_void_v<Result>, std::monostate, std::remove_cvref_t<Result>>;
    const auto untyped = [handler = std::move(handler)](Context& context, Node given) {
      Args args = arguments<Args>(given);
      if constexpr (std::is_void_v<Result>) {
        handler(context, args);
        return encode(std::monostate());
      } else {
        return encode(handler(context, args));
      }
    };
    return {std::move(name), untyped, type_of<Args>(), type_of<Answer>()};
  }

  template <class SeatData, class Args>
  void add_enter_hook(std::string game, std::function<SeatData(Context&, const SeatEntry<Args>&)> handler) {
    const auto untyped = [handler = std::move(handler)](Context& context, const SeatEntry<Data>& entry) {
      const SeatEntry<Args> typed{entry.room, entry.seat, entry.options, arguments<Args>(entry.args.node())};
      if constexpr (std::is_void_v<SeatData>) {
        handler(context, typed);
        return Data();
      } else {
        return encode(handler(context, typed));
      }
    };
    enter_hooks.push_back({std::move(game), untyped, arguments<Args>, type_of<Args>()});
  }

  template <class SeatData>
  void add_exit_hook(std::string game, std::function<void(Context&, const SeatExit<SeatData>&)> handler) {
    const auto untyped = [handler = std::move(handler)](Context& context, const SeatExit<Data>& exit) {
      handler(context, {exit.room, exit.seat, exit.reason, decode<SeatData>(exit.data.node(), Missing::keep_default)});
    };
    exit_hooks.push_back({std::move(game), untyped});
  }
};

}  // namespace parlor
