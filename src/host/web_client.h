#pragma once

#include "net/http.h"

namespace parlor::host {

net::Page web_client_page(std::string_view path);
net::Page console_page(std::string_view path);

}  // namespace parlor::host
