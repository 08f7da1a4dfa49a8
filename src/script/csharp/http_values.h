// Requests and replies, as dotnet/Host/Handlers/HttpValues.cs writes and reads them.
#pragma once

#include "parlor/context.h"

namespace parlor::script::csharp {

/// C# names a reply handler without its module.
HttpRequest read_request(Node given, std::string_view module);
Data request_value(const HttpRequest& request, std::string_view module);
Data reply_value(const HttpReply& reply);

}  // namespace parlor::script::csharp
