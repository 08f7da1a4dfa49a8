#include "cli/admin_client.h"

#include <fmt/format.h>

#include <iostream>

#include "base/inspect.h"
#include "base/json.h"
#include "host/admin_secret.h"
#include "net/dialer.h"

namespace parlor::cli {
namespace {

/// Makes one HTTP request, whose response ends when the connection does.
class AdminRequest final : net::OutgoingConnection::Listener {
 public:
  explicit AdminRequest(const net::Destination& server)
      : place_(fmt::format("port {} of {}", server.port, server.host)), dialer_(server) {}

  /// Returns the result. Throws SetupError.
  Data ask(std::string_view request) {
    constexpr Millis patience_ms = 30'000;
    net::Timer deadline([this] { throw host::SetupError(place_ + " has not answered in 30 s"); });
    deadline.start(dialer_, patience_ms);
    const std::shared_ptr<net::OutgoingConnection> connection = dialer_.dial(*this);
    connection->send(request);
    dialer_.run();
    try {
      const std::size_t head_end = std::min(response_.find("\r\n\r\n"), response_.size());
      Data body = from_json(std::string_view(response_).substr(head_end));
      if (inspect(body.encoded())) throw not_admin();
      if (response_.starts_with("HTTP/1.1 200")) return body;
      auto refusal = decode<Refusal>(body.node());
      if (refusal.code == "unauthorized")
        refusal.message = "that server has another secret; give its --data, or set PARLOR_ADMIN_SECRET";
      throw host::SetupError(fmt::format("{} ({})", refusal.message, refusal.code));
    } catch (const BadValue&) {
      throw not_admin();
    }
  }

 private:
  host::SetupError not_admin() const {
    return host::SetupError(place_ + " does not answer as Parlor's admin port does");
  }

  void on_data(std::string_view bytes) override {
    constexpr std::size_t max_response_bytes = 16 << 20;
    if (response_.append(bytes).size() > max_response_bytes) throw not_admin();
  }

  void on_closed(const Refusal& reason) override {
    if (response_.empty()) throw host::SetupError(fmt::format("no answer from {}: {}", place_, reason.message));
    dialer_.stop();
  }

  std::string place_;
  net::Dialer dialer_;
  std::string response_;
};

/// Gives each field, and each map in a list, a line of its own, so that it is easy to read and to grep.
std::string in_lines(Node result) {
  if (result.kind() != Kind::map) return to_json(result) + '\n';
  std::vector<std::string> fields;
  for (Cursor entries = result.entries(); entries;) {
    const std::string name = to_json(entries.next());
    const Node value = entries.next();
    std::vector<std::string> rows;
    if (value.kind() == Kind::list && value.items() && value.items().next().kind() == Kind::map) {
      for (Cursor items = value.items(); items;) rows.push_back(to_json(items.next()));
    }
    fields.push_back(rows.empty() ? fmt::format("{}: {}", name, to_json(value))
                                  : fmt::format("{}: [\n    {}\n  ]", name, fmt::join(rows, ",\n    ")));
  }
  return fields.empty() ? "{}\n" : fmt::format("{{\n  {}\n}}\n", fmt::join(fields, ",\n  "));
}

Data ask_server(const host::Settings& settings, const AdminCall& call) {
  const std::string& bind = settings.admin_bind;
  const std::string own_host = bind == "localhost" || bind == "::" || bind == "0.0.0.0" ? "127.0.0.1" : bind;
  const auto own_port = static_cast<std::uint16_t>(settings.ports.at("admin"));
  const std::string body = to_json(encode(call.arguments).node());
  const std::string request = fmt::format(
      "POST /api/{} HTTP/1.1\r\nHost: parlor\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n"
      "Connection: close\r\n\r\n{}",
      call.operation, host::read_admin_secret(settings), body.size(), body);
  AdminRequest exchange({call.host.empty() ? own_host : call.host, call.port == 0 ? own_port : call.port});
  return exchange.ask(request);
}

/// Asks for every page, and joins their lists.
Data whole_export(const host::Settings& settings, AdminCall call) {
  std::map<std::string, Data> fields;
  std::map<std::string, std::vector<Data>> lists;
  do {
    const Data page = ask_server(settings, call);
    for (const auto& [name, value] : decode<std::map<std::string, Data>>(page.node())) {
      if (name == "next") {
        call.arguments["after"] = value;
      } else if (value.node().kind() == Kind::list) {
        std::ranges::move(decode<std::vector<Data>>(value.node()), std::back_inserter(lists[name]));
      } else {
        fields[name] = value;
      }
    }
  } while (call.arguments["after"] != Data());
  for (const auto& [name, rows] : lists) fields[name] = encode(rows);
  return encode(fields);
}

}  // namespace

void AdminCall::add_text(const std::string& name, const std::string& text) { arguments[name] = encode(text); }

void AdminCall::add_json(const std::string& name, const std::string& json) {
  try {
    Data value = from_json(json);
    if (const std::optional<Flaw> flaw = inspect(value.encoded())) throw BadValue(std::string(flaw->cause));
    arguments[name] = std::move(value);
  } catch (const BadValue& error) {
    throw host::SetupError(name + ": " + error.what());
  }
}

void call_admin(const host::Settings& settings, const AdminCall& call) {
  const Data result = call.operation == "export" ? whole_export(settings, call) : ask_server(settings, call);
  std::cout << in_lines(result.node());
}

}  // namespace parlor::cli
