// Calls and dialect messages of your own. docs/routes.md is the manual.
//
//   Reward claim(Context& context, const Claim& args);
//   server.routes.add("daily.claim", claim);
//
// A handler runs off the event loops, one at a time, in a transaction. What it stores and answers happens together
// and once, or else not at all. Its pushes leave after that, and a crash may lose them.
#pragma once

#include <compare>

#include "parlor/game.h"
#include "parlor/schema.h"

namespace parlor {

/// A handler throws this to refuse its call. Whatever it has done is undone.
struct Refused : std::runtime_error {
  Refused(std::string refusal_code, const std::string& message)
      : std::runtime_error(message), code(std::move(refusal_code)) {}
  std::string code;
};

struct Sender {
  std::string player;
  std::string name;
  bool guest = true;
};

/// The `arpg` dialect has a module and a type, and the others one number.
struct MessageCode {
  MessageCode(int only_number) : number(only_number) {}
  MessageCode(int in_module, int type) : module(in_module), number(type) {}
  auto operator<=>(const MessageCode&) const = default;

  std::optional<int> module;
  int number;
};

struct DialectMessage {
  MessageCode code;
  std::string text{};
};

/// A handler's only way to the world. It is valid until the handler returns.
class Context {
 public:
  virtual const Sender& sender() const = 0;
  virtual Millis now() const = 0;  // It counts from 1970, in UTC.
  virtual Random& random() = 0;

  /// Stored records. Each belongs to a player, by default the sender, or to `everyone`.
  using Owner = std::optional<std::string_view>;
  static constexpr std::string_view everyone{""};
  template <class T>
  std::optional<T> load(std::string_view key, Owner owner = {}) {
    return decode<std::optional<T>>(load_data(key, owner).node(), Missing::keep_default);
  }
  template <class T>
  void store(std::string_view key, const T& value, Owner owner = {}) {
    store_data(key, encode(value), owner);
  }
  void erase(std::string_view key, Owner owner = {}) { store_data(key, Data(), owner); }

  /// SQL on your own tables, with a `?` for each value. A row's fields are named as its columns are.
  template <class Row, class... Values>
  std::vector<Row> select(std::string_view statement, const Values&... values) {
    return decode<std::vector<Row>>(run_sql(statement, {encode(values)...}).rows.node());
  }
  /// Returns how many rows it matched.
  template <class... Values>
  std::int64_t execute(std::string_view statement, const Values&... values) {
    return run_sql(statement, {encode(values)...}).changes;
  }

  /// The push `message`, to those of them who are signed in. An event has a `static constexpr name`.
  template <class Event>
  void push(std::vector<std::string> players, const Event& event) {
    push_data(std::move(players), Event::name, encode(event));
  }
  template <class Event>
  void push_all(const Event& event) {
    push_data(std::nullopt, Event::name, encode(event));
  }

  /// For the handler of a dialect's message. They reach clients of that dialect.
  void reply(const DialectMessage& message) { send(sender().player, message); }
  virtual void send(std::string player, const DialectMessage& message) = 0;
  virtual void send_all(const DialectMessage& message) = 0;
  virtual void send_others(const DialectMessage& message) = 0;

  // The same without types. A record that is not there is null.
  struct SqlResult {
    Data rows;
    std::int64_t changes = 0;
  };
  virtual Data load_data(std::string_view key, Owner owner) = 0;
  virtual void store_data(std::string_view key, const Data& value, Owner owner) = 0;
  virtual SqlResult run_sql(std::string_view statement, const std::vector<Data>& values) = 0;
  virtual void push_data(std::optional<std::vector<std::string>> players, std::string_view name, Data data) = 0;

 protected:
  ~Context() = default;
};

/// Lists of handlers. Whatever is wrong with them, such as a name that is there twice, stops the server's start.
struct Routes {
  using CallHandler = std::function<Data(Context&, Node args)>;
  using MessageHandler = std::function<void(Context&, const DialectMessage&)>;

  /// The name is "module.action", and the handler is `Result(Context&, const Args&)`. Both types have field lists, or
  /// the result is void. `parlor codegen` writes a client's call from them.
  template <class Handler>
  void add(std::string name, Handler handler) {
    add_call(std::move(name), std::function(std::move(handler)));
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
  std::vector<CallRoute> calls{};
  std::vector<std::string> tables{};
  std::vector<MessageRoute> messages{};
  std::vector<std::string> framing_alone{};

 private:
  template <class Result, class Args>
  void add_call(std::string name, std::function<Result(Context&, Args)> handler) {
    using Answer = std::conditional_t<std::is_void_v<Result>, std::monostate, std::remove_cvref_t<Result>>;
    calls.push_back(
        {std::move(name), erased(std::move(handler)), type_of<std::remove_cvref_t<Args>>(), type_of<Answer>()});
  }

  template <class Result, class Args>
  static CallHandler erased(std::function<Result(Context&, Args)> handler) {
    return [handler = std::move(handler)](Context& context, Node given) {
      std::remove_cvref_t<Args> args;
      try {
        args = decode<decltype(args)>(given);
      } catch (const BadValue& error) {
        throw Refused("bad_argument", error.what());
      }
      if constexpr (std::is_void_v<Result>) {
        handler(context, args);
        return encode(std::monostate());
      } else {
        return encode(handler(context, args));
      }
    };
  }
};

}  // namespace parlor
