#include "host/dialects.h"

#include "frontends/dialects/arpg/frontend.h"
#include "frontends/dialects/gomoku/frontend.h"
#include "frontends/dialects/jungle/frontend.h"
#include "frontends/dialects/landlord/frontend.h"
#include "frontends/dialects/unet/frontend.h"

namespace parlor::host {
namespace {

using services::LoopContext;

template <auto make_protocol>
Dialect::MakeProtocol open_plain(const Settings& /*settings*/, ServerCore& core) {
  return [shared = dialects::Services(core.registry())](net::Link& link, LoopContext& context) {
    return make_protocol(link, {context, shared});
  };
}

Dialect::MakeProtocol open_jungle(const Settings& settings, ServerCore& core) {
  const auto lobby = std::make_shared<dialects::jungle::Lobby>(settings.jungle);
  const net::PerLoop<cluster::Messenger>& messengers = core.node_bus().messengers;
  for (std::size_t loop = 0; loop < messengers.size(); ++loop) lobby->directory.register_messages(messengers.at(loop));
  return [lobby, shared = dialects::Services(core.registry())](net::Link& link, LoopContext& context) {
    return dialects::jungle::make_protocol(link, {context, shared}, *lobby);
  };
}

Dialect::MakeProtocol open_unet(const Settings& settings, ServerCore& core) {
  return [&settings, shared = dialects::Services(core.registry())](net::Link& link, LoopContext& context) {
    return dialects::unet::make_protocol(link, {context, shared}, settings.unet);
  };
}

constexpr std::array dialect_table{
    Dialect{"gomoku", 8848, nullptr, open_plain<dialects::gomoku::make_protocol>},
    Dialect{"landlord", 10004, &dialects::landlord::framing, open_plain<dialects::landlord::make_protocol>},
    Dialect{"jungle", 6688, &dialects::jungle::framing, open_jungle},
    Dialect{"arpg", 8080, &dialects::arpg::framing, open_plain<dialects::arpg::make_protocol>},
    Dialect{"unet", 6001, &dialects::unet::framing, open_unet},
};

}  // namespace

constinit const std::span<const Dialect> known_dialects = dialect_table;

services::handlers::Directory empty_directory() {
  std::vector<const services::handlers::Framing*> framings;
  for (const Dialect& dialect : known_dialects) {
    if (dialect.framing) framings.push_back(dialect.framing);
  }
  return services::handlers::Directory(std::move(framings));
}

}  // namespace parlor::host
