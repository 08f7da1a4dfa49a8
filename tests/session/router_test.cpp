#include <gmock/gmock.h>

#include "frontends/native/routes.h"
#include "support/manual_sessions.h"

namespace parlor::test::router_test {
namespace {

struct Source {
  std::string from;
};
PARLOR_FIELDS(Source, from)

/// A server whose built-in module `wallet` is younger than the author's routes.
class Router : public testing::Test {
 protected:
  Router() {
    constexpr auto built_in = +[](services::Call<Source> call, const NoArgs&) { call.reply(Source{"Parlor"}); };
    registry.add_route("wallet.get", built_in);
    registry.add_route("wallet.ledger", built_in);
    registry.start_loop(context);
    session.attach(peer, std::nullopt);
    session.set_identity({{{"p", "Ada", true}}});
  }

  void add_authors_route(const std::string& name) {
    Routes routes;
    routes.add(name, [](Context&, const NoArgs&) { return Source{"the author"}; });
    services::handlers::Directory directory;
    directory.add(routes);
    registry.shared<services::handlers::Handlers>().set_directory(context, directory);
  }

  /// Returns who has answered, or the code of the refusal.
  std::string call(std::string_view route) {
    const Data args = encode(NoArgs());
    const session::CallId id = session.last_call() + 1;
    session.run_call(id, [&] { router.run_call({context, session}, {id, route, args.node()}); });
    for (const store::Lane lane : {store::Lane::handler_read, store::Lane::journal}) {
      database.run(lane);
      node.loop.run();
    }
    return peer.replies.back().refused ? peer.last_refusal() : decode<Source>(peer.replies.back().data.node()).from;
  }

  ManualDatabase database;
  RecordingPeer peer;
  ManualSessions node{database};
  services::OutboxReader outbox{node.loop, node.db, {}};
  services::TaskRunner tasks{node.messenger, node.db, {}};
  services::LoopContext context{
      node.loop, node.messenger,        node.db, outbox, tasks, node.rooms, node.sessions, node.games, node.workers(),
      nullptr,   Random::from_number(3)};
  services::Registry registry{services::Settings()};
  native::Router router{registry};
  session::Session& session = node.sessions.open(session::resumable_policy).value().session;
};

TEST_F(Router, ABuiltInModuleAnswersBesideAnAuthorsOtherModules) {
  add_authors_route("shop.buy");
  EXPECT_EQ(call("wallet.get"), "Parlor");
  EXPECT_EQ(call("shop.buy"), "the author");
}

TEST_F(Router, AnAuthorsModuleHidesAllOfALaterBuiltInOne) {
  add_authors_route("wallet.get");
  EXPECT_EQ(call("wallet.get"), "the author");
  EXPECT_EQ(call("wallet.ledger"), "unknown_route");
}

TEST_F(Router, AReservedModuleIsNeverAnAuthors) { EXPECT_THROW(add_authors_route("save.mine"), BadValue); }

}  // namespace

}  // namespace parlor::test::router_test
