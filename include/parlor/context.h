// What a handler of your own can do. docs/routes.md is the manual.
#pragma once

#include <compare>

#include "parlor/game.h"

namespace parlor {

/// A handler throws this to refuse its call. Whatever it has done is undone.
struct Refused : std::runtime_error {
  Refused(std::string refusal_code, const std::string& message)
      : std::runtime_error(message), code(std::move(refusal_code)) {}
  std::string code;
};

/// The player for whom a handler runs. The id is empty if there is none, as in a job.
struct Sender {
  std::string player;
  std::string name;
  bool guest = true;
  bool bot = false;  // A bot keeps no records, and its wallet is that of `everyone`.
};
PARLOR_FIELDS(Sender, player, name, guest, bot)

struct HttpHeader {
  std::string name;
  std::string value;
};
PARLOR_FIELDS(HttpHeader, name, value)

struct HttpRequest {
  std::string url;
  std::string method = "POST";
  std::vector<HttpHeader> headers{};
  std::string body{};
  std::optional<Data> json{};  // This is sent as JSON, in place of `body`.
  std::string on_reply{};      // This names the handler that gets the reply, if any.
  Data data{};                 // This is kept for that handler, and is not sent.
};

struct HttpReply {
  int status = 0;       // It is 0 if no whole reply came.
  std::string error{};  // Then this says why.
  std::string body{};
  Data json{};  // This is the body as a value, or null if it is not JSON.
  Data data{};  // This is the request's `data`.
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
  static constexpr std::string_view everyone{"\xff"};  // It is not UTF-8, so no text from a client can equal it.
  template <class T>
  std::optional<T> load(std::string_view key, Owner owner = {}) {
    return decode<std::optional<T>>(load_data(key, owner).node(), Missing::keep_default);
  }
  template <class T>
  void store(std::string_view key, const T& value, Owner owner = {}) {
    store_data(key, encode(value), owner);
  }
  void erase(std::string_view key, Owner owner = {}) { store_data(key, Data(), owner); }

  /// Wallets have the same owners as records. This returns the new balance. If that would be below zero, it changes
  /// nothing and returns nothing.
  virtual std::optional<std::int64_t> add_to_wallet(std::string_view currency, std::int64_t amount,
                                                    std::string_view reason, Owner owner = {}) = 0;
  virtual std::int64_t balance(std::string_view currency, Owner owner = {}) = 0;

  /// The request is sent after the commit, and again until it is answered.
  virtual void request(HttpRequest request) = 0;
  /// Returns the setting secrets.NAME.
  virtual std::string secret(std::string_view name) = 0;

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

}  // namespace parlor
