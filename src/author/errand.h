// One run of an author's handler, inside the writer's transaction.
#pragma once

#include "parlor/routes.h"
#include "room/session_sender.h"
#include "store/sql.h"

namespace parlor::author {

/// How a dialect's frames hold a code and a text. Both functions throw BadValue.
struct Framing {
  std::string_view dialect;
  DialectMessage (*split)(std::string_view frame);
  std::string (*join)(const DialectMessage& message);
};

/// To be sent once the transaction is stored.
struct Mail {
  Notice notice;
  std::optional<std::vector<std::string>> players{};  // or else to all
  std::string except{};
  std::string dialect{};  // if set, only to the clients of that one
};
PARLOR_FIELDS(Mail, notice, players, except, dialect)

struct HandlerCall {
  std::string name;  // for the log
  std::function<Data(Context&)> handler;
  Sender sender{};
  Millis now = 0;
  Random random{};
  const Framing* framing = nullptr;
  store::TakeSpace take_space{};
  std::vector<Mail> mail{};

  /// If the handler refuses or fails, only its own work is undone, and one that failed is dropped. Throws SqlError.
  Outcome run(store::Sql& sql);
};

}  // namespace parlor::author
