#include "host/dialects.h"

#include "frontends/dialects/arpg/frontend.h"
#include "frontends/dialects/gomoku/frontend.h"
#include "frontends/dialects/jungle/frontend.h"
#include "frontends/dialects/landlord/frontend.h"
#include "frontends/dialects/unet/frontend.h"

namespace parlor::host {
namespace {

using session::Sessions;

template <auto make_protocol>
Dialect::MakeProtocol open_plain(const Settings&, ServerCore&) {
  return make_protocol;
}

Dialect::MakeProtocol open_jungle(const Settings& settings, ServerCore& services) {
  const auto lobby = std::make_shared<dialects::jungle::Lobby>(settings.jungle, services.auth());
  const net::PerLoop<cluster::Messenger>& messengers = services.node_bus().messengers;
  for (std::size_t loop = 0; loop < messengers.size(); ++loop) lobby->directory.register_messages(messengers.at(loop));
  return
      [lobby](net::Link& link, Sessions& sessions) { return dialects::jungle::make_protocol(link, sessions, *lobby); };
}

Dialect::MakeProtocol open_arpg(const Settings&, ServerCore& services) {
  return [&auth = services.auth()](net::Link& link, Sessions& sessions) {
    return dialects::arpg::make_protocol(link, sessions, auth);
  };
}

Dialect::MakeProtocol open_unet(const Settings& settings, ServerCore&) {
  return [&settings](net::Link& link, Sessions& sessions) {
    return dialects::unet::make_protocol(link, sessions, settings.unet);
  };
}

constexpr std::array dialect_table{
    Dialect{"gomoku", 8848, open_plain<dialects::gomoku::make_protocol>},
    Dialect{"landlord", 10004, open_plain<dialects::landlord::make_protocol>},
    Dialect{"jungle", 6688, open_jungle},
    Dialect{"arpg", 8080, open_arpg},
    Dialect{"unet", 6001, open_unet},
};

}  // namespace

constinit const std::span<const Dialect> known_dialects = dialect_table;

}  // namespace parlor::host
