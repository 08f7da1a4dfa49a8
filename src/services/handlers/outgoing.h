// A handler's request to another server, as it is stored until it has been answered.
#pragma once

#include "net/http_client.h"
#include "services/handlers/handler_call.h"

namespace parlor::services::handlers {

/// Who is to hear the reply to a request.
struct ReplyAddress {
  std::string handler;  // It is empty if nobody is.
  Sender sender;
  Data data;
};
PARLOR_FIELDS(ReplyAddress, handler, sender, data)

/// The subject of a request's task.
struct StoredRequest {
  net::OutgoingRequest request;
  ReplyAddress reply_to;
};
PARLOR_FIELDS(StoredRequest, request, reply_to)

/// Returns the task that sends the request, which is named after its origin. Throws BadValue for a request that must
/// not be sent.
store::Task request_task(const HandlerCall& call, HttpRequest request, Random& random);

/// Returns what a reply's handler is given.
HttpReply reply_for_handler(const net::OutgoingResult& result, Data data);

}  // namespace parlor::services::handlers
