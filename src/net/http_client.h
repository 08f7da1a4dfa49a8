// Requests to other servers.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "parlor/fields.h"

namespace parlor::net {

inline constexpr std::int64_t outgoing_timeout_ms = 10'000;
inline constexpr std::size_t max_outgoing_reply_bytes = 128 << 10;

struct OutgoingRequest {
  std::string url;
  std::string method;
  std::vector<std::string> header_lines;
  std::string body;
};
PARLOR_FIELDS(OutgoingRequest, url, method, header_lines, body)

struct OutgoingResult {
  int status = 0;  // It is 0 if no whole reply came.
  std::string body{};
  std::string error{};  // Then this says why. It never holds the URL's path or query.
  bool is_too_large = false;
};
PARLOR_FIELDS(OutgoingResult, status, body, error)

/// It follows no redirect, and uses no proxy. Any thread may call it, and `done` comes on any thread.
class HttpClient {
 public:
  virtual ~HttpClient() = default;
  virtual void send(OutgoingRequest request, std::function<void(OutgoingResult)> done) = 0;
};

/// The client has a thread of its own. When it is destroyed, requests that are under way end without their `done`.
/// Without a `ca_file`, it trusts the system's certificates.
std::unique_ptr<HttpClient> make_curl_client(std::string ca_file);

struct UrlParts {
  std::string origin;  // It is in lower case, and has no port if that is its scheme's own.
  bool has_more = false;
};

/// Reads a URL exactly as the client will. Throws BadValue unless it is one of http or https.
UrlParts read_url(const std::string& url);

}  // namespace parlor::net
