#include "host/admin_secret.h"

#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>

#include "base/text.h"
#include "base/typed_file.h"
#include "parlor/random.h"
#include "platform/files.h"

namespace parlor::host {
namespace {

/// It has to fit into an HTTP header as it is.
std::string checked_secret(std::string secret, std::string_view source) {
  const auto is_visible = [](char character) { return character > ' ' && character <= '~'; };
  if (secret.size() >= 16 && secret.size() <= 256 && std::ranges::all_of(secret, is_visible)) return secret;
  throw SetupError(fmt::format("{} must hold 16 to 256 letters, digits or other signs of ASCII, and no space", source));
}

}  // namespace

std::filesystem::path admin_secret_file(const Settings& settings) { return settings.database.data / "admin-secret"; }

std::string read_admin_secret(const Settings& settings) {
  if (!settings.admin_secret.empty()) return checked_secret(settings.admin_secret, "admin.secret");
  const std::filesystem::path file = admin_secret_file(settings);
  try {
    return checked_secret(boost::trim_copy(read_typed_file(file, 1)), file.string());
  } catch (const BadValue& error) {
    throw SetupError(fmt::format("{}; give the server's --data, or set PARLOR_ADMIN_SECRET", error.what()));
  }
}

std::string provide_admin_secret(const Settings& settings) {
  constexpr std::size_t secret_bytes = 24;
  const std::filesystem::path file = admin_secret_file(settings);
  try {
    if (settings.admin_secret.empty() && !std::filesystem::exists(file)) {
      Random entropy = Random::from_system();
      platform::write_private_file(file, random_text(entropy, secret_bytes) + '\n');
    }
  } catch (const std::system_error& error) {
    throw SetupError(fmt::format("cannot write {}: {}; choose another --data, or set admin.secret", file.string(),
                                 error.code().message()));
  }
  return read_admin_secret(settings);
}

}  // namespace parlor::host
