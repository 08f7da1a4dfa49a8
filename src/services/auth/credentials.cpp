#include "services/auth/credentials.h"

#include <argon2.h>
#include <sodium.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "base/text.h"
#include "protocol/refusals.h"

namespace parlor::services::auth {

Verdict check_new_password(std::string_view password, int least_characters) {
  const auto characters =
      std::ranges::count_if(bytes_of(password), [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
  if (characters < least_characters) {
    return Refusal{"weak_password", "a password needs at least " + std::to_string(least_characters) + " characters"};
  }
  if (password.size() > 1024) return bad_argument("a password can have at most 1,024 bytes");
  return {};
}

/// This avoids libsodium, which maps its memory anew for each hash, and so stalls every thread of the process.
std::string hash_password(std::string_view password, HashCost cost) {
  constexpr std::uint32_t lanes = 1;
  constexpr std::size_t digest_bytes = 32;
  std::array<unsigned char, 16> salt{};
  randombytes_buf(salt.data(), salt.size());
  std::array<char, 128> hash{};
  const int status =
      argon2id_hash_encoded(cost.passes, static_cast<std::uint32_t>(cost.memory_bytes >> 10), lanes, password.data(),
                            password.size(), salt.data(), salt.size(), digest_bytes, hash.data(), hash.size());
  return status == ARGON2_OK ? hash.data() : "";
}

bool password_matches(const std::string& hash, std::string_view password) {
  return argon2id_verify(hash.c_str(), password.data(), password.size()) == ARGON2_OK;
}

std::string hash_token(std::string_view token) {
  std::array<unsigned char, crypto_generichash_BYTES> hash{};
  crypto_generichash(hash.data(), hash.size(), bytes_of(token).data(), token.size(), nullptr, 0);
  return to_base64(hash, Base64::url_safe);
}

}  // namespace parlor::services::auth
