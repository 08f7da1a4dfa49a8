// A session's calls to an author's handlers.
#include "session/sessions.h"

namespace parlor::session {

void Session::run_errand(std::string name, std::function<Data(Context&)> handler) {
  if (!identity_) return refuse(unauthenticated());
  const auto errand = std::make_shared<author::HandlerCall>(author::HandlerCall{
      .name = std::move(name),
      .handler = std::move(handler),
      .sender = {identity_->who.player, identity_->who.name, identity_->who.guest},
      .now = home_.loop().unix_time(),
      .random = home_.entropy().fork(),
      .framing = policy_.framing,
      .take_space = space_taker(),
  });
  transact([errand](store::Sql& sql, auto&) { return errand->run(sql); },
           [this, errand](const Outcome& outcome) {
             home_.post(address(), std::move(errand->mail));
             finish(outcome);
           });
}

}  // namespace parlor::session
