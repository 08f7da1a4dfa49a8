#include "base/secrets.h"

#include <boost/algorithm/string/replace.hpp>
#include <mutex>
#include <set>

namespace parlor {
namespace {

/// One secret may contain another, so the longer is replaced first.
struct LongestFirst {
  bool operator()(const std::string& one, const std::string& other) const {
    return one.size() != other.size() ? one.size() > other.size() : one < other;
  }
};

struct HiddenSecrets {
  std::mutex mutex;
  std::set<std::string, LongestFirst> texts;
};

HiddenSecrets& hidden_secrets() {
  static HiddenSecrets secrets;
  return secrets;
}

}  // namespace

void hide_secret(const std::string& secret) {
  const std::scoped_lock lock(hidden_secrets().mutex);
  if (!secret.empty()) hidden_secrets().texts.insert(secret);
}

std::string without_secrets(std::string_view text) {
  std::string safe(text);
  const std::scoped_lock lock(hidden_secrets().mutex);
  for (const std::string& secret : hidden_secrets().texts) boost::replace_all(safe, secret, "[secret]");
  return safe;
}

}  // namespace parlor
