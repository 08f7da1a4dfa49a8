#include "net/http.h"

#include <openssl/sha.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "base/log.h"
#include "base/text.h"
#include "net/proxy.h"

namespace parlor::net {
namespace {

namespace http = boost::beast::http;
using Message = http::request<http::string_body>;

// This is large because browsers send every cookie of localhost, whichever program set it.
constexpr std::uint32_t max_header_bytes = 32 << 10;

std::string websocket_accept(std::string_view key) {
  const std::string text = std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1(bytes_of(text).data(), text.size(), digest.data());
  return to_base64(digest);
}

/// A proxy may leave the port out of Host, as nginx's $host does. Then only the names can be compared.
bool is_own_origin(std::string_view origin, std::string_view host) {
  const std::string own = "://" + std::string(host);
  return boost::iends_with(origin, own) || boost::iends_with(origin.substr(0, origin.rfind(':')), own);
}

class Http final : public Protocol {
 public:
  Http(Link& link, const Site& site) : link_(link), site_(site) {
    parser_.body_limit(site.max_body_bytes);
    parser_.eager(true);
  }

  std::size_t receive(std::span<char> input) override {
    if (busy()) return input.size();
    boost::beast::error_code error;
    // Beast applies its limit to each call separately.
    if (!parser_.is_header_done()) parser_.header_limit(max_header_bytes - parsed_bytes_);
    const std::size_t used = parser_.put(boost::asio::buffer(input.data(), input.size()), error);
    parsed_bytes_ += static_cast<std::uint32_t>(used);
    const bool wants_more = error == http::error::need_more || (!error && !parser_.is_done());
    // The framing of the body counts too, so that a client cannot send chunks for ever.
    const std::size_t max_bytes = max_header_bytes + (parser_.is_header_done() ? site_.max_body_bytes : 0);
    if (wants_more && parsed_bytes_ + (input.size() - used) < max_bytes) return used;
    if (error == http::error::body_limit) {
      respond({.status = 413, .body = fmt::format("A body has at most {} bytes here.\n", site_.max_body_bytes)}, true);
    } else if (error || wants_more) {
      log::trace("{} sent no HTTP request that is served here", link_.address());
      respond({.status = 400, .body = "Expected an HTTP request.\n"}, true);
    } else {
      answer(parser_.get());
    }
    return used;
  }

  bool busy() const override { return awaiting_response_; }

 private:
  void answer(const Message& request) {
    if (link_.forwarded()) use_forwarded_address(request);
    if (!link_.open()) return;
    const std::string_view target = request.target();
    const std::string_view path = target.substr(0, target.find('?'));
    if (site_.websocket && path == site_.websocket_path) return upgrade(request);
    const bool is_post = request.method() == http::verb::post && site_.max_body_bytes > 0;
    if (!is_post && request.method() != http::verb::get && request.method() != http::verb::head) {
      return respond({.status = 405, .body = "That method is not served.\n"}, true);
    }
    awaiting_response_ = true;
    const bool with_body = request.method() != http::verb::head;
    const std::string client = link_.address();
    const Request asked{link_.loop(), client, is_post, path, request[http::field::authorization], request.body()};
    site_.serve(asked, Responder(link_, [this, with_body](const Response& response) { respond(response, with_body); }));
  }

  void use_forwarded_address(const Message& request) {
    std::string list;
    for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field)
      list.append(",").append(field->value());
    link_.attribute_to(forwarded_client(list, link_.limiter().http_proxies).value_or(link_.host()));
  }

  /// Only browsers send an origin, and other clients could forge one, so a request without an origin is allowed.
  bool allows_origin(const Message& request) const {
    const std::string_view origin = request[http::field::origin];
    return site_.origins.empty() || origin.empty() || is_own_origin(origin, request[http::field::host]) ||
           std::ranges::any_of(site_.origins,
                               [&](const std::string& listed) { return boost::iequals(listed, origin); });
  }

  void upgrade(const Message& request) {
    const std::string_view key = request[http::field::sec_websocket_key];
    if (!boost::beast::websocket::is_upgrade(request) || key.empty() ||
        request[http::field::sec_websocket_version] != "13") {
      return respond({.status = 400, .body = "Connect here with a WebSocket of version 13.\n"}, true,
                     "Sec-WebSocket-Version: 13\r\n");
    }
    if (!allows_origin(request)) {
      log::info("{} is refused: {} is not in http.origins", link_.address(), quote(request[http::field::origin]));
      return respond({.status = 403, .body = "Pages of that origin may not connect.\n"}, true);
    }
    link_.output() += fmt::format(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Accept: {}\r\n\r\n",
        websocket_accept(key));
    link_.switch_to(site_.websocket(link_));
  }

  /// Each connection serves one request. There are few pages, and a client cannot pile up responses by sending requests
  /// without reading.
  void respond(const Response& response, bool with_body, std::string_view more_headers = {}) {
    const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
    link_.output() += fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nAllow: GET, HEAD{}\r\nCache-Control: no-cache\r\n"
        "Content-Security-Policy: default-src 'self'; img-src 'self' data:\r\nX-Content-Type-Options: nosniff\r\n"
        "{}{}Connection: close\r\n\r\n",
        response.status, reason, response.content_type, response.body.size(), site_.max_body_bytes > 0 ? ", POST" : "",
        site_.headers, more_headers);
    if (with_body) link_.output() += response.body;
    link_.close({"served", "the response is complete"});
  }

  Link& link_;
  const Site& site_;
  http::request_parser<http::string_body> parser_;
  std::uint32_t parsed_bytes_ = 0;
  bool awaiting_response_ = false;
};

}  // namespace

template <class Work>
void Responder::if_open(const Work& work) const {
  const std::shared_ptr<Link> link = link_.lock();
  if (link && link->open()) link->guard(work);
}

void Responder::operator()(const Response& response) const {
  if_open([&] { send_(response); });
}

void Responder::build_and_send(const std::function<Response()>& build) const {
  if_open([&] { send_(build()); });
}

std::unique_ptr<Protocol> make_http_protocol(Link& link, const Site& site) {
  return std::make_unique<Http>(link, site);
}

}  // namespace parlor::net
