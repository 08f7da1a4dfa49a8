#include "session/token.h"

#include <sodium.h>

#include <boost/endian/conversion.hpp>

#include "base/text.h"

namespace parlor::session {

TokenHash TokenHash::of(std::string_view token) {
  std::array<std::uint8_t, 32> digest{};
  crypto_generichash(digest.data(), digest.size(), bytes_of(token).data(), token.size(), nullptr, 0);
  // The id has 63 bits, so that it fits a signed column.
  TokenHash hash{boost::endian::load_little_u64(digest.data()) >> 1};
  std::copy(digest.begin() + 8, digest.end(), hash.proof.begin());
  return hash;
}

}  // namespace parlor::session
