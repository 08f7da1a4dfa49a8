#pragma once

#include "frontends/native/routes.h"
#include "net/link_set.h"

namespace parlor::native {

enum class Encoding : std::uint8_t { msgpack, json };

/// What the native connections of one loop share.
class Frontend {
 public:
  Frontend(net::LinkSet& links, net::ChannelSet& channels, services::LoopContext& context, services::Registry& registry,
           net::PerLoop<Frontend>& peers, std::int64_t max_request);

  std::unique_ptr<net::Protocol> make_tcp_protocol(net::Link& link);
  std::unique_ptr<net::Protocol> make_websocket_protocol(net::Link& link);

  /// A client that gives no version is older than any that does.
  Verdict check_version(const std::optional<std::string>& version) const;

  /// Returns the message for an unnumbered push. The members of a room are sent it one after another, so remembering
  /// the last one is enough to encode a broadcast once.
  std::string_view broadcast(const NoticePtr& notice, Encoding encoding);

  net::LinkSet& links;
  net::ChannelSet& channels;
  services::LoopContext& context;
  const Router router;
  const net::PerLoop<Frontend>& peers;
  const std::int64_t max_request;

 private:
  const std::string& min_version_;
  NoticePtr last_notice_;
  Data last_message_;
  std::string last_json_;
};

}  // namespace parlor::native
