#include "net/udp/cipher.h"

#include <sodium.h>

#include <boost/endian/conversion.hpp>

#include "base/assert.h"
#include "base/text.h"

namespace parlor::net {
namespace {

constexpr std::size_t sequence_offset = sizeof(ChannelId);

static_assert(sizeof(ChannelKey) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);
static_assert(Cipher::overhead_bytes == Cipher::header_bytes + crypto_aead_chacha20poly1305_ietf_ABYTES);

std::uint64_t sequence_of(std::string_view datagram) {
  return boost::endian::load_little_u64(bytes_of(datagram).data() + sequence_offset);
}

auto nonce_of(std::uint64_t sequence) {
  std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
  boost::endian::store_little_u64(&nonce[nonce.size() - sizeof sequence], sequence);
  return nonce;
}

}  // namespace

ChannelId Cipher::id_of(std::string_view datagram) { return boost::endian::load_little_u64(bytes_of(datagram).data()); }

std::size_t Cipher::seal(std::string_view payload, std::span<char> datagram) {
  PARLOR_ASSERT(payload.size() <= max_payload_bytes && payload.size() + overhead_bytes <= datagram.size());
  auto* header = reinterpret_cast<unsigned char*>(datagram.data());
  boost::endian::store_little_u64(header, id_);
  boost::endian::store_little_u64(header + sequence_offset, ++sealed_);
  crypto_aead_chacha20poly1305_ietf_encrypt(header + header_bytes, nullptr, bytes_of(payload).data(), payload.size(),
                                            header, header_bytes, nullptr, nonce_of(sealed_).data(),
                                            sending_key_.data());
  return payload.size() + overhead_bytes;
}

bool Cipher::is_replay(std::string_view datagram) const {
  const std::uint64_t sequence = sequence_of(datagram);
  return sequence <= newest_ && (newest_ - sequence >= window_size || window_[newest_ - sequence]);
}

std::optional<std::string_view> Cipher::open(std::string_view datagram, std::span<char, max_payload_bytes> buffer) {
  PARLOR_ASSERT(datagram.size() <= platform::max_datagram_bytes && !is_replay(datagram));
  const std::uint64_t sequence = sequence_of(datagram);
  const unsigned char* header = bytes_of(datagram).data();
  if (crypto_aead_chacha20poly1305_ietf_decrypt(reinterpret_cast<unsigned char*>(buffer.data()), nullptr, nullptr,
                                                header + header_bytes, datagram.size() - header_bytes, header,
                                                header_bytes, nonce_of(sequence).data(), receiving_key_.data()) != 0) {
    return std::nullopt;
  }
  if (sequence > newest_) {
    window_ <<= std::min<std::uint64_t>(sequence - newest_, window_size);
    newest_ = sequence;
  }
  window_.set(newest_ - sequence);
  ++opened_;
  return std::string_view(buffer.data(), datagram.size() - overhead_bytes);
}

}  // namespace parlor::net
