#include "cli/banner.h"

#include <fmt/core.h>

#include "host/admin_secret.h"
#include "host/dialects.h"
#include "platform/machine.h"

namespace parlor::cli {
namespace {

std::string host_for(const std::string& bind) {
  if (bind == "localhost" || bind == "0.0.0.0" || bind == "::") return "127.0.0.1";
  return bind.find(':') == std::string::npos ? bind : "[" + bind + "]";
}

std::string line(std::string_view label, std::string_view address) {
  return fmt::format("  {:<20} {}\n", label, address);
}

std::string page_at(const std::string& host, const host::Ports& ports, bool tls) {
  return fmt::format("{}://{}:{}/", tls ? "https" : "http", host, ports.at("http"));
}

std::string addresses_at(const std::string& host, const host::Ports& ports, bool tls) {
  std::string text = line("Play in a browser", page_at(host, ports, tls)) +
                     line("WebSocket", fmt::format("{}://{}:{}/ws", tls ? "wss" : "ws", host, ports.at("http"))) +
                     line("TCP", fmt::format("{}{}:{}", tls ? "tls://" : "", host, ports.at("tcp")));
  if (ports.contains("udp")) text += line("UDP", fmt::format("{}:{}", host, ports.at("udp")));
  for (const host::Dialect& dialect : host::known_dialects) {
    const auto port = ports.find(dialect.name);
    if (port != ports.end())
      text += line(fmt::format("{} dialect", dialect.name), fmt::format("{}:{}", host, port->second));
  }
  return text;
}

}  // namespace

std::string web_client_url(const host::Settings& settings, const host::Ports& ports) {
  return page_at(host_for(settings.bind), ports, !settings.tls_certificate.empty());
}

std::string banner(const host::Settings& settings, const host::Ports& ports) {
  const bool tls = !settings.tls_certificate.empty();
  const std::string admin = fmt::format("http://{}:{}/", host_for(settings.admin_bind), ports.at("admin"));
  std::string text = "Parlor " PARLOR_VERSION " is ready.\n\n" + addresses_at(host_for(settings.bind), ports, tls) +
                     line("Health", admin + "healthz") + line("Console", admin) +
                     line("Its secret is in", settings.admin_secret.empty() ? host::admin_secret_file(settings).string()
                                                                            : "the setting admin.secret");
  if (ports.contains("udp") && !settings.udp_address.empty()) text += line("Clients send UDP to", settings.udp_address);
  if (settings.lan) {
    const std::vector<std::string> addresses = platform::lan_addresses();
    for (const std::string& address : addresses) text += "\nOn the LAN:\n" + addresses_at(address, ports, tls);
    if (addresses.empty()) text += "\nThis machine has no LAN address.\n";
  } else if (settings.bind == "localhost" || settings.bind == "127.0.0.1") {
    text += "\nOnly this machine can connect.";
    if (!settings.dialects.empty()) {
      text +=
          " Tutorial clients dial its LAN address by default:\nset their address to 127.0.0.1, or start again with "
          "--lan.";
    }
    text += "\n";
  }
  return text + "\n";
}

}  // namespace parlor::cli
