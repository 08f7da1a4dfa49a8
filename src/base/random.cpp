#include "parlor/random.h"

#include <sodium.h>

#include <boost/endian/conversion.hpp>
#include <stdexcept>

namespace parlor {
namespace {

// This runs before main(), since all of libsodium needs it, and some commands hash on many threads without making a
// seed.
[[maybe_unused]] const int sodium_started = sodium_init();

}  // namespace

Random Random::from_system() {
  if (sodium_init() < 0) throw std::runtime_error("the system has no source of randomness");
  Random random;
  randombytes_buf(random.seed.data(), random.seed.size());
  return random;
}

Random Random::from_number(std::uint64_t number) {
  Random random;
  boost::endian::store_little_u64(random.seed.data(), number);
  return random;
}

void Random::fill(std::span<std::uint8_t> bytes) {
  // Each draw is its own nonce, so the whole state is the seed and one counter.
  std::array<std::uint8_t, crypto_stream_chacha20_NONCEBYTES> nonce{};
  boost::endian::store_little_u64(nonce.data(), draws++);
  crypto_stream_chacha20(bytes.data(), bytes.size(), nonce.data(), seed.data());
}

std::uint64_t Random::next() {
  std::array<std::uint8_t, 8> bytes{};
  fill(bytes);
  return boost::endian::load_little_u64(bytes.data());
}

int Random::below(int bound) {
  if (bound <= 0) throw std::invalid_argument("Random::below needs a positive bound");
  const auto range = static_cast<std::uint64_t>(bound);
  const std::uint64_t uneven = -range % range;  // Draws below this would favour small numbers.
  std::uint64_t draw = next();
  while (draw < uneven) draw = next();
  return static_cast<int>(draw % range);
}

Random Random::fork() {
  Random child;
  fill(child.seed);
  return child;
}

}  // namespace parlor
