#include "services/handlers/requests.h"

#include <fmt/core.h>

#include "base/log.h"
#include "services/handlers/deferred.h"
#include "services/handlers/outgoing.h"
#include "store/sealed.h"

namespace parlor::services::handlers {
namespace {

constexpr Millis longest_request_wait_ms = 3'600'000;
constexpr Millis give_up_after_ms = 3 * day_ms;

/// The subject of a reply's task.
struct StoredReply {
  ReplyAddress to;
  net::OutgoingResult result;
};
PARLOR_FIELDS(StoredReply, to, result)

bool is_success(const net::OutgoingResult& result) { return result.status >= 200 && result.status < 300; }

/// Returns whether the same request could get a better answer later.
bool is_worth_retrying(const net::OutgoingResult& result) {
  if (result.status == 0) return !result.is_too_large;
  return result.status == 408 || result.status == 425 || result.status == 429 || result.status >= 500;
}

std::string describe_failure(const net::OutgoingResult& result) {
  return result.status == 0 ? result.error : fmt::format("it answered with the status {}", result.status);
}

/// One attempt to send a request.
class Attempt : public std::enable_shared_from_this<Attempt> {
 public:
  Attempt(LoopContext& context, bool is_allowed, store::Done done)
      : context_(context), is_allowed_(is_allowed), done_(std::move(done)) {}

  /// The lease keeps other loops and nodes from sending the request meanwhile.
  void begin(std::int64_t id) {
    const auto lease = [id, node = context_.messenger.here().node, now = context_.loop.unix_time()](store::Sql& sql) {
      std::optional<store::Task> task = store::find_runnable_task(sql, id, now);
      if (task) store::lease_task(sql, *task, node, now + 2 * net::outgoing_timeout_ms);
      return task;
    };
    context_.db.run(store::Lane::service, lease,
                    [self = shared_from_this()](std::optional<std::optional<store::Task>> leased) {
                      if (!leased || !*leased) return self->done_(leased.has_value());
                      self->task_ = std::move(**leased);
                      self->send();
                    });
  }

 private:
  void send() {
    try {
      stored_ = decode<StoredRequest>(store::unseal(task_.sealed_subject));
    } catch (const BadValue& error) {
      return end({.error = std::string("the stored request cannot be read: ") + error.what()});
    }
    if (!is_allowed_) return end({.error = "its origin is no longer in the setting http.outbound"});
    context_.http->send(stored_.request, [self = shared_from_this()](net::OutgoingResult result) mutable {
      net::Loop& loop = self->context_.loop;
      loop.post([self = std::move(self), result = std::move(result)] { self->end(result); });
    });
  }

  void end(const net::OutgoingResult& result) {
    const Millis now = context_.loop.unix_time();
    if (is_worth_retrying(result) && now < task_.created_at + give_up_after_ms) return retry_later(result, now);

    std::optional<store::Task> reply;
    if (!stored_.reply_to.handler.empty()) {
      reply = store::Task{{context_.db.backend().new_id(), store::TaskKind::reply, stored_.reply_to.handler}};
      reply->created_at = now;
      reply->sealed_subject = store::seal(encode(StoredReply{stored_.reply_to, result}));
    } else if (!is_success(result)) {
      log::error("a request to {} has failed for good: {}", task_.name, describe_failure(result));
    }
    const auto finish = [reply](store::Sql& sql, const store::Task& task) {
      store::finish_task(sql, task);
      if (reply) store::add_task(sql, *reply);
    };
    change_task(finish, [self = shared_from_this(), reply](bool stored) {
      if (stored && reply) self->context_.tasks.run(*reply);
      self->done_(stored);
    });
  }

  void retry_later(const net::OutgoingResult& result, Millis now) {
    const std::string cause = describe_failure(result);
    if (task_.attempts == 0) log::warning("a request to {} has failed, and will be sent again: {}", task_.name, cause);
    const auto postpone = [cause, now](store::Sql& sql, const store::Task& task) {
      store::postpone_task(sql, task, cause, now + store::retry_wait(task.attempts + 1, longest_request_wait_ms));
    };
    change_task(postpone, [self = shared_from_this()](bool /*stored*/) { self->done_(false); });
  }

  /// Does nothing if the lease has run out, and another attempt has finished the task.
  void change_task(std::function<void(store::Sql&, const store::Task&)> change, store::Done then) {
    const auto work = [id = task_.id, change = std::move(change)](store::Sql& sql) {
      if (const std::optional<store::Task> task = store::find_task(sql, id)) change(sql, *task);
    };
    context_.db.run(store::Lane::service, work, std::move(then));
  }

  LoopContext& context_;
  bool is_allowed_;
  store::Done done_;
  store::Task task_;
  StoredRequest stored_;
};

void prepare_reply(const store::Task& task, HandlerCall& call) {
  const Routes::ReplyHandler* handler = call.environment->directory.reply(task.name);
  if (!handler) throw std::runtime_error("this server has no such reply handler");
  const auto [to, result] = decode<StoredReply>(store::unseal(task.sealed_subject));
  call.sender = to.sender;
  call.handler = [handler, reply = reply_for_handler(result, to.data)](Context& context) {
    (*handler)(context, reply);
    return Data();
  };
}

}  // namespace

void add_request_tasks(Registry& registry) {
  registry.on_task(store::TaskKind::request, [&backend = registry.settings.backend](
                                                 LoopContext& context, const store::TaskRef& task, store::Done done) {
    std::make_shared<Attempt>(context, backend.allows(task.name), std::move(done))->begin(task.id);
  });
  registry.on_task(store::TaskKind::reply, [&handlers = registry.shared<Handlers>()](
                                               LoopContext& context, const store::TaskRef& task, store::Done done) {
    run_deferred(handlers, context, task.id, task.name, prepare_reply, std::move(done));
  });
}

}  // namespace parlor::services::handlers
