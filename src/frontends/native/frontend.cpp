#include "frontends/native/frontend.h"

#include "base/json.h"
#include "frontends/native/messages.h"
#include "frontends/native/transports.h"
#include "protocol/client_version.h"

namespace parlor::native {

Frontend::Frontend(net::LinkSet& own_links, net::ChannelSet& own_channels, services::LoopContext& own_context,
                   services::Registry& registry, net::PerLoop<Frontend>& all_frontends, std::int64_t request_limit)
    : links(own_links),
      channels(own_channels),
      context(own_context),
      router(registry),
      peers(all_frontends),
      max_request(request_limit),
      min_version_(registry.settings.min_client_version) {
  all_frontends.add(links.loop(), *this);
}

Verdict Frontend::check_version(const std::optional<std::string>& version) const {
  if (min_version_.empty() || read_client_version(version.value_or("")) >= read_client_version(min_version_)) return {};
  return Refusal{"outdated", "this server needs version " + min_version_ + " of the game, or a newer one"};
}

std::unique_ptr<net::Protocol> Frontend::make_tcp_protocol(net::Link& link) {
  link.count_as_player("tcp", "TCP");
  return std::make_unique<TcpConnection>(link, *this);
}

std::unique_ptr<net::Protocol> Frontend::make_websocket_protocol(net::Link& link) {
  link.count_as_player("websocket", "WebSocket");
  return std::make_unique<WebSocketConnection>(link, *this);
}

std::string_view Frontend::broadcast(const NoticePtr& notice, Encoding encoding) {
  if (notice != last_notice_) {
    last_message_ = push_message(0, *notice);
    last_json_.clear();
    last_notice_ = notice;  // This comes last, so that an exception cannot pair the notice with an older message.
  }
  if (encoding == Encoding::msgpack) return last_message_.encoded();
  if (last_json_.empty()) last_json_ = to_json(last_message_.node());
  return last_json_;
}

}  // namespace parlor::native
