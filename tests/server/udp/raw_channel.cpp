#include "server/udp/raw_channel.h"

#include <netdb.h>
#include <poll.h>
#include <sodium.h>
#include <unistd.h>

#include <boost/endian/conversion.hpp>

#include "base/json.h"
#include "base/text.h"

namespace parlor::test {
namespace {

unsigned char* writable(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

std::string nonce_in(std::string_view datagram) { return std::string(4, '\0').append(datagram.substr(8, 8)); }

}  // namespace

UdpSocket::UdpSocket(std::uint16_t port, const std::string& host) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found) != 0) throw std::invalid_argument(host);
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> server(found, freeaddrinfo);
  descriptor_ = socket(server->ai_family, SOCK_DGRAM, 0);
  if (connect(descriptor_, server->ai_addr, server->ai_addrlen) != 0)
    throw std::system_error(errno, std::generic_category(), "connect");
}

UdpSocket::~UdpSocket() { close(descriptor_); }

void UdpSocket::send(std::string_view datagram) {
  if (::send(descriptor_, datagram.data(), datagram.size(), 0) < 0)
    throw std::system_error(errno, std::generic_category(), "send");
  sent_bytes += datagram.size();
}

std::optional<std::string> UdpSocket::receive(int wait_ms) {
  pollfd wanted{descriptor_, POLLIN, 0};
  if (poll(&wanted, 1, wait_ms) <= 0) return std::nullopt;
  std::string datagram(65'536, '\0');
  const ssize_t size = recv(descriptor_, datagram.data(), datagram.size(), 0);
  if (size < 0) throw std::system_error(errno, std::generic_category(), "recv");
  EXPECT_LE(size, 1200);
  received_bytes += size;
  return datagram.substr(0, size);
}

RawChannel::RawChannel(Client& link) {
  link.send("[4]");
  while (!offer.is_object()) {
    if (const Json message = link.next(); message.at(0) == 5) offer = message.at(1);
  }
}

std::string RawChannel::seal(std::string_view payload) {
  std::string datagram = secret("id") + std::string(8 + payload.size() + 16, '\0');
  boost::endian::store_little_u64(writable(datagram) + 8, ++sequence_);
  crypto_aead_chacha20poly1305_ietf_encrypt(writable(datagram) + 16, nullptr, bytes_of(payload).data(), payload.size(),
                                            writable(datagram), 16, nullptr, bytes_of(nonce_in(datagram)).data(),
                                            bytes_of(secret("client_key")).data());
  return datagram;
}

std::string RawChannel::datagram(std::string_view messages) {
  const char* comma = messages.empty() ? "" : ",";
  return seal(from_json(fmt::format("[0,{},{},{}{}{}]", newest_, received_, taken, comma, messages)).encoded());
}

Json RawChannel::open(std::string_view datagram) {
  EXPECT_EQ(datagram.substr(0, 8), secret("id"));
  const unsigned char* header = bytes_of(datagram).data();
  std::string payload(datagram.size() - 32, '\0');
  if (crypto_aead_chacha20poly1305_ietf_decrypt(writable(payload), nullptr, nullptr, header + 16, datagram.size() - 16,
                                                header, 16, bytes_of(nonce_in(datagram)).data(),
                                                bytes_of(secret("server_key")).data()) != 0) {
    throw std::runtime_error("a datagram does not open");
  }
  newest_ = std::max(newest_, boost::endian::load_little_u64(header + 8));
  ++received_;
  return json_of(Node(payload));
}

std::vector<Json> RawChannel::exchange(UdpSocket& socket, std::string_view messages) {
  socket.send(datagram(messages));
  std::vector<Json> arrived;
  for (int wait_ms = 10; const std::optional<std::string> answer = socket.receive(wait_ms); wait_ms = 0) {
    Json payload = open(*answer);
    if (payload.at(0) == 1) {
      socket.send(seal(data_of(payload).encoded()));
      continue;
    }
    if (payload.at(0) == 2) {
      ++parts;
      if (payload.at(1) == 0) joined_.clear();
      joined_ += data_of(payload.at(3)).node().bytes();
      if (payload.at(1).to_number<int>() + 1 < payload.at(2).to_number<int>()) continue;
      payload = json_of(Node(joined_));
    }
    ++payloads;
    taken_by_server = payload.at(3).to_number<std::int64_t>();
    arrived.insert(arrived.end(), payload.as_array().begin() + 4, payload.as_array().end());
  }
  return arrived;
}

void RawChannel::prove(UdpSocket& socket) {
  const int before = payloads;
  eventually([&] {
    exchange(socket);
    return payloads >= before + 2;
  });
}

Json RawChannel::await(UdpSocket& socket, int kind, std::string_view messages) {
  Json found;
  eventually([&] {
    for (const Json& message : exchange(socket, messages)) {
      if (message.at(0) == kind) found = message;
    }
    return !found.is_null();
  });
  return found;
}

Client& UdpServerTest::udp_guest() {
  Client& client = connect();
  EXPECT_EQ(client.hello(udp_hello).at("udp"), true);
  client.call("auth.guest");
  return client;
}

}  // namespace parlor::test
