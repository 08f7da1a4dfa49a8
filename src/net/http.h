#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "net/link.h"

namespace parlor::net {

struct Response {
  unsigned status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body;
};

inline Response not_found() { return {.status = 404, .body = "Not found.\n"}; }

/// Sends the response to one request. Call it once, on the loop of the request, either at once or later. It does
/// nothing if the link has ended by then.
class Responder {
 public:
  using Send = std::function<void(const Response&)>;

  Responder(Link& link, Send send) : link_(link.weak_from_this()), send_(std::move(send)) {}

  void operator()(const Response& response) const;
  /// Use this for a late response that takes work to build. If `build` throws, only this connection ends.
  void build_and_send(const std::function<Response()>& build) const;

 private:
  template <class Work>
  void if_open(const Work& work) const;

  std::weak_ptr<Link> link_;
  Send send_;
};

/// A request is valid only during the call that it is passed to.
struct Request {
  Loop& loop;
  std::string_view client;  // This is the client's address.
  bool is_post = false;     // If false, the method is GET or HEAD.
  std::string_view path;
  std::string_view authorization;
  std::string_view body;
};

struct Site {
  std::function<void(const Request& request, const Responder& respond)> serve;
  std::string_view websocket_path{};
  ProtocolFactory websocket{};
  /// The pages of these other sites may open a WebSocket. If the list is empty, any page may.
  std::vector<std::string> origins{};
  std::size_t max_body_bytes = 0;  // If it is 0, no POST is accepted.
  std::string_view headers{};      // These are added to every response. Each ends with CRLF.
};

/// Serves HTTP/1.1 with GET, HEAD and POST. The site must outlive the link.
std::unique_ptr<Protocol> make_http_protocol(Link& link, const Site& site);

}  // namespace parlor::net
