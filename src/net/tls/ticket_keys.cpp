#include "net/tls/ticket_keys.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include <algorithm>
#include <string>

namespace parlor::net {

bool TicketKeys::prepare_encryption(unsigned char* name, unsigned char* iv, EVP_CIPHER_CTX* cipher, EVP_MAC_CTX* mac) {
  const std::scoped_lock lock(mutex_);
  if (!current_) {
    auto key = std::make_unique<Key>();
    if (!key->randomize()) return false;
    current_ = std::move(key);
  }
  std::ranges::copy(current_->name, name);
  return RAND_bytes(iv, EVP_MAX_IV_LENGTH) == 1 && current_->prepare(iv, cipher, mac, true);
}

bool TicketKeys::prepare_decryption(const unsigned char* name, const unsigned char* iv, EVP_CIPHER_CTX* cipher,
                                    EVP_MAC_CTX* mac) {
  const std::scoped_lock lock(mutex_);
  for (Key* key : {current_.get(), previous_.get()}) {
    if (key && std::equal(key->name.begin(), key->name.end(), name)) return key->prepare(iv, cipher, mac, false);
  }
  return false;
}

void TicketKeys::rotate() {
  const std::scoped_lock lock(mutex_);
  previous_ = std::move(current_);
}

TicketKeys::Key::~Key() {
  OPENSSL_cleanse(for_cipher.data(), for_cipher.size());
  OPENSSL_cleanse(for_mac.data(), for_mac.size());
}

bool TicketKeys::Key::randomize() {
  const auto fill = [](auto& bytes) { return RAND_priv_bytes(bytes.data(), static_cast<int>(bytes.size())) == 1; };
  return fill(name) && fill(for_cipher) && fill(for_mac);
}

bool TicketKeys::Key::prepare(const unsigned char* iv, EVP_CIPHER_CTX* cipher, EVP_MAC_CTX* mac, bool encrypts) {
  std::string digest = "SHA256";
  const std::array parameters{OSSL_PARAM_construct_octet_string(OSSL_MAC_PARAM_KEY, for_mac.data(), for_mac.size()),
                              OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
                              OSSL_PARAM_construct_end()};
  return EVP_MAC_CTX_set_params(mac, parameters.data()) == 1 &&
         EVP_CipherInit_ex(cipher, EVP_aes_256_cbc(), nullptr, for_cipher.data(), iv, encrypts ? 1 : 0) == 1;
}

}  // namespace parlor::net
