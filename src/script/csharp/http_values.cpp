#include "script/csharp/http_values.h"

namespace parlor::script::csharp {
namespace {

struct RequestValue {
  std::string url;
  std::string method;
  std::vector<HttpHeader> headers;
  std::string body;
  std::optional<Data> json;
  std::string on_reply;
  Data data;
};
PARLOR_FIELDS(RequestValue, url, method, headers, body, json, on_reply, data)

}  // namespace

HttpRequest read_request(Node given, std::string_view module) {
  auto [url, method, headers, body, json, on_reply, data] = decode<RequestValue>(given);
  if (!on_reply.empty()) on_reply = std::string(module) + "." + on_reply;
  return {url, method, headers, body, json, on_reply, data};
}

Data request_value(const HttpRequest& request, std::string_view module) {
  auto [url, method, headers, body, json, on_reply, data] = request;
  on_reply.erase(0, module.size() + 1);
  return encode(RequestValue{url, method, headers, body, json, on_reply, data});
}

Data reply_value(const HttpReply& reply) {
  std::string encoded;
  Writer out(encoded);
  out.map(5);
  out.text("status").integer(reply.status);
  out.text("error").text(reply.error);
  out.text("body").bytes(reply.body);  // It may not be UTF-8.
  out.text("json").value(reply.json.node());
  out.text("data").value(reply.data.node());
  return Data(std::move(encoded));
}

}  // namespace parlor::script::csharp
