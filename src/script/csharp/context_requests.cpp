#include "script/csharp/context_requests.h"

#include "script/csharp/http_values.h"

namespace parlor::script::csharp {
namespace {

Context::Owner owner_in(Node given) {
  if (given.kind() == Kind::null) return std::nullopt;
  return given.kind() == Kind::boolean ? Context::everyone : given.text();
}

DialectMessage message_in(Node given) {
  Cursor parts = given.items();
  const auto module = decode<std::optional<int>>(parts.next());
  const auto number = decode<int>(parts.next());
  return {module ? MessageCode(*module, number) : MessageCode(number), std::string(parts.next().bytes())};
}

void store_record(Context& context, Cursor arguments) {
  const std::string_view key = arguments.next().text();
  const Data value(arguments.next());
  context.store_data(key, value, owner_in(arguments.next()));
}

std::optional<std::int64_t> change_wallet(Context& context, Cursor arguments) {
  const std::string_view currency = arguments.next().text();
  const std::int64_t amount = arguments.next().integer();
  const std::string_view reason = arguments.next().text();
  return context.add_to_wallet(currency, amount, reason, owner_in(arguments.next()));
}

void answer_with_sql(Context& context, Cursor arguments, Writer& answer) {
  const std::string_view statement = arguments.next().text();
  const Context::SqlResult result = context.run_sql(statement, decode<std::vector<Data>>(arguments.next()));
  answer.map(2);
  answer.text("rows").value(result.rows.node());
  answer.text("changes").integer(result.changes);
}

void push_to_players(Context& context, Cursor arguments) {
  auto players = decode<std::optional<std::vector<std::string>>>(arguments.next());
  const std::string_view name = arguments.next().text();
  context.push_data(std::move(players), name, Data(arguments.next()));
}

void answer_with_context(Context& context, std::string_view module, Request request, Cursor arguments, Writer& answer) {
  switch (request) {
    case Request::random: answer.unsigned_integer(context.random().next()); break;
    case Request::load: {
      const std::string_view key = arguments.next().text();
      answer.value(context.load_data(key, owner_in(arguments.next())).node());
      break;
    }
    case Request::store: store_record(context, arguments); break;
    case Request::add_to_wallet: detail::write(answer, change_wallet(context, arguments)); break;
    case Request::balance: {
      const std::string_view currency = arguments.next().text();
      answer.integer(context.balance(currency, owner_in(arguments.next())));
      break;
    }
    case Request::http: context.request(read_request(arguments.next(), module)); break;
    case Request::secret: answer.text(context.secret(arguments.next().text())); break;
    case Request::sql: answer_with_sql(context, arguments, answer); break;
    case Request::push: push_to_players(context, arguments); break;
    case Request::send: {
      std::string player(arguments.next().text());
      context.send(std::move(player), message_in(arguments.next()));
      break;
    }
    case Request::send_all: context.send_all(message_in(arguments.next())); break;
    case Request::send_others: context.send_others(message_in(arguments.next())); break;
    default: throw std::logic_error("a handler has no room");
  }
}

}  // namespace

Answerer answerer_for(Context& context, std::string_view module) {
  return [&context, module](Request request, Cursor arguments, Writer& answer) {
    try {
      answer_with_context(context, module, request, arguments, answer);
    } catch (const std::runtime_error& error) {
      // The context keeps a database's error or a refusal, and acts on it whatever the handler does next. So C# may
      // take it for a mistake of the author's, which gives bad SQL its line in the log.
      throw BadValue(error.what());
    }
  };
}

}  // namespace parlor::script::csharp
