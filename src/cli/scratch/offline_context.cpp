#include "cli/scratch/offline_context.h"

#include <boost/algorithm/string/case_conv.hpp>

#include "net/http_client.h"

namespace parlor::scratch {
namespace {

constexpr std::string_view unset_secret = "test-secret";

}  // namespace

void OfflineContext::request(HttpRequest request) {
  HttpRequest checked = request;
  // A secret may be a whole URL or any part of one, so such a URL cannot be checked.
  if (checked.url.find(unset_secret) != std::string::npos) checked.url = "https://secret.invalid";
  const std::string origin = net::read_url(checked.url).origin;
  if (!settings_.allows(origin)) settings_.origins.push_back(origin);
  real_.request(std::move(checked));
  requests_.push_back(std::move(request));
}

std::string OfflineContext::secret(std::string_view name) {
  settings_.secrets.try_emplace(boost::to_lower_copy(std::string(name)), unset_secret);
  return real_.secret(name);
}

}  // namespace parlor::scratch
