#include "platform/socket.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace parlor::platform {
namespace {

int with_flags(int socket) {
  if (socket < 0) return socket;
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  fcntl(socket, F_SETFL, O_NONBLOCK);
  return socket;
}

}  // namespace

Socket Socket::open_for_listening(const sockaddr_storage& local) {
  Socket opened(with_flags(socket(local.ss_family, SOCK_STREAM, 0)));
  // The connections of the last server would otherwise keep the port for a while.
  if (opened.is_open()) opened.set_option(SOL_SOCKET, SO_REUSEADDR, 1);
  return opened;
}

Socket Socket::open_for_datagrams(const sockaddr_storage& local) {
  return Socket(with_flags(socket(local.ss_family, SOCK_DGRAM, 0)));
}

Socket Socket::accept_from(sockaddr_storage& peer) const {
  socklen_t size = sizeof peer;
  return Socket(with_flags(::accept(handle_, reinterpret_cast<sockaddr*>(&peer), &size)));
}

void Socket::set_probe_interval(int seconds) const {
  set_option(IPPROTO_TCP, TCP_KEEPALIVE, seconds);
  set_option(IPPROTO_TCP, TCP_KEEPINTVL, seconds);
  set_option(IPPROTO_TCP, TCP_KEEPCNT, 2);
  set_option(IPPROTO_TCP, TCP_RXT_CONNDROPTIME, 3 * seconds);  // This covers data that is never acknowledged.
}

}  // namespace parlor::platform
