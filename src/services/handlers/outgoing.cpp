#include "services/handlers/outgoing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>

#include "base/inspect.h"
#include "base/json.h"
#include "base/text.h"
#include "store/sealed.h"

namespace parlor::services::handlers {
namespace {

/// No message quotes a header's value, or more of a URL than its origin, since those may hold a secret.
std::string header_line(const HttpHeader& header) {
  constexpr std::array own_headers{"connection", "content-length", "expect", "host", "transfer-encoding", "upgrade"};
  const auto fits_name = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '-' || byte == '_'; };
  const auto fits_value = [](unsigned char byte) { return (byte >= ' ' && byte != 0x7f) || byte == '\t'; };
  if (header.name.empty() || !std::ranges::all_of(header.name, fits_name))
    throw BadValue("a header's name has only letters, digits, - and _, and " + quote(header.name) + " does not");
  if (std::ranges::any_of(own_headers, [&](const char* own) { return boost::iequals(header.name, own); }))
    throw BadValue("Parlor sets the header " + header.name + " itself");
  if (!std::ranges::all_of(header.value, fits_value))
    throw BadValue("the value of the header " + header.name + " has a line break or another control character");
  // libcurl takes "Name:" for an order to leave the header out.
  return boost::trim_copy(header.value).empty() ? header.name + ";" : header.name + ": " + header.value;
}

void add_default_header(HttpRequest& request, const std::string& name, const std::string& value) {
  const auto is_same = [&](const HttpHeader& header) { return boost::iequals(header.name, name); };
  if (std::ranges::none_of(request.headers, is_same)) request.headers.push_back({name, value});
}

net::OutgoingRequest outgoing_form(HttpRequest request, Random& random) {
  constexpr std::array methods{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"};
  constexpr std::size_t key_bytes = 18;
  boost::to_upper(request.method);
  if (std::ranges::find(methods, request.method) == methods.end())
    throw BadValue("method: expected GET, HEAD, POST, PUT, PATCH or DELETE");

  if (request.json) {
    if (!request.body.empty()) throw BadValue("a request has a body or json, not both");
    request.body = to_json(request.json->node());
    add_default_header(request, "Content-Type", "application/json");
  }
  const bool takes_body = request.method != "GET" && request.method != "HEAD";
  if (!takes_body && !request.body.empty()) throw BadValue("a " + request.method + " request has no body");
  if (takes_body) add_default_header(request, "Content-Type", "text/plain; charset=utf-8");
  add_default_header(request, "Idempotency-Key", random_text(random, key_bytes));

  net::OutgoingRequest outgoing{std::move(request.url), std::move(request.method), {}, std::move(request.body)};
  for (const HttpHeader& header : request.headers) outgoing.header_lines.push_back(header_line(header));
  return outgoing;
}

}  // namespace

store::Task request_task(const HandlerCall& call, HttpRequest request, Random& random) {
  constexpr std::size_t max_request_bytes = 128 << 10;
  const HandlerEnvironment& environment = *call.environment;
  const std::string origin = net::read_url(request.url).origin;
  if (!environment.backend.allows(origin))
    throw BadValue(
        fmt::format("{} is not among the origins of the setting http.outbound; add it there", quote(origin)));
  if (!request.on_reply.empty() && !environment.directory.reply(request.on_reply))
    throw BadValue("on_reply: there is no reply handler " + quote(request.on_reply));

  ReplyAddress reply_to{request.on_reply, call.sender, request.data};
  const Data stored = encode(StoredRequest{outgoing_form(std::move(request), random), std::move(reply_to)});
  if (stored.size() > max_request_bytes) throw BadValue("a request is at most 128 KiB");

  store::Task task{{environment.new_id(), store::TaskKind::request, origin}};
  task.created_at = call.now;
  task.sealed_subject = store::seal(stored);
  return task;
}

HttpReply reply_for_handler(const net::OutgoingResult& result, Data data) {
  HttpReply reply{result.status, result.error, result.body, Data(), std::move(data)};
  try {
    Data json = from_json(result.body);
    if (!inspect(json.encoded())) reply.json = std::move(json);
  } catch (const BadValue&) {
    reply.json = Data();  // The handler still has the body.
  }
  return reply;
}

}  // namespace parlor::services::handlers
