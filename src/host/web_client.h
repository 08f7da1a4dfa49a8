#pragma once

#include "net/http.h"

namespace parlor::host {

net::Response web_client_page(std::string_view path);
net::Response console_page(std::string_view path);

}  // namespace parlor::host
