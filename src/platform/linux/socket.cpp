#include "platform/socket.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace parlor::platform {

Socket Socket::open_for_listening(const sockaddr_storage& local) {
  Socket opened(socket(local.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  // The connections of the last server would otherwise keep the port for a minute.
  if (opened.is_open()) opened.set_option(SOL_SOCKET, SO_REUSEADDR, 1);
  return opened;
}

Socket Socket::open_for_datagrams(const sockaddr_storage& local) {
  return Socket(socket(local.ss_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
}

Socket Socket::accept_from(sockaddr_storage& peer) const {
  socklen_t size = sizeof peer;
  return Socket(accept4(handle_, reinterpret_cast<sockaddr*>(&peer), &size, SOCK_NONBLOCK | SOCK_CLOEXEC));
}

void Socket::set_probe_interval(int seconds) const {
  set_option(IPPROTO_TCP, TCP_KEEPIDLE, seconds);
  set_option(IPPROTO_TCP, TCP_KEEPINTVL, seconds);
  // Unlike a limit on the number of probes, this timeout also covers data that is never acknowledged.
  set_option(IPPROTO_TCP, TCP_USER_TIMEOUT, 3 * seconds * 1000);
}

}  // namespace parlor::platform
