#pragma once

#include <openssl/types.h>

#include <array>
#include <memory>
#include <mutex>

namespace parlor::net {

/// Holds the keys that protect session tickets. A ticket is a TLS session that the server has encrypted and the client
/// keeps, so the server stores nothing for it. The keys exist only in memory. Any thread may use this class.
class TicketKeys {
 public:
  // These two set up OpenSSL's contexts for one ticket. `name` is the part of the ticket that identifies its key.

  /// Fills in `name` and `iv`. Returns false if OpenSSL fails.
  bool prepare_encryption(unsigned char* name, unsigned char* iv, EVP_CIPHER_CTX* cipher, EVP_MAC_CTX* mac);
  /// Returns false if the key is unknown, or if OpenSSL fails.
  bool prepare_decryption(const unsigned char* name, const unsigned char* iv, EVP_CIPHER_CTX* cipher, EVP_MAC_CTX* mac);

  /// Makes new tickets use a new key. The current key still opens its tickets until the next call, which erases it.
  void rotate();

 private:
  struct Key {
    ~Key();
    bool randomize();
    bool prepare(const unsigned char* iv, EVP_CIPHER_CTX* cipher, EVP_MAC_CTX* mac, bool encrypts);

    std::array<unsigned char, 16> name{};  // OpenSSL requires this size.
    std::array<unsigned char, 32> for_cipher{};
    std::array<unsigned char, 32> for_mac{};
  };

  std::mutex mutex_;
  std::unique_ptr<Key> current_;  // It is made for its first ticket.
  std::unique_ptr<Key> previous_;
};

}  // namespace parlor::net
