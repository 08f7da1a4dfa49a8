#include "host/web_client.h"

#include "base/embedded.h"

namespace parlor::host {
namespace {

std::string_view content_type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "application/octet-stream";
}

net::Response embedded_page(std::string_view path) {
  for (const EmbeddedFile& file : web_files()) {
    if (path.starts_with('/') && path.substr(1) == file.name) {
      return {.content_type = content_type_of(file.name), .body = {file.bytes.begin(), file.bytes.end()}};
    }
  }
  return net::not_found();
}

bool is_consoles(std::string_view path) { return path.starts_with("/console."); }

}  // namespace

net::Response web_client_page(std::string_view path) {
  if (is_consoles(path)) return net::not_found();
  return embedded_page(path == "/" ? "/index.html" : path);
}

net::Response console_page(std::string_view path) {
  if (path == "/") return embedded_page("/console.html");
  return is_consoles(path) || path == "/icon.svg" ? embedded_page(path) : net::not_found();
}

}  // namespace parlor::host
