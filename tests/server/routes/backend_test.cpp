// tests/process/backend.test.ts has what needs a mock of the studio's backend.
#include <gmock/gmock.h>

#include "base/failure.h"
#include "support/scratch_folder.h"
#include "support/server_fixture.h"

namespace parlor::test::backend_test {
namespace {

using testing::HasSubstr;

struct Heard {
  static constexpr std::string_view name = "heard";
  int status = 0;
  std::string body;
  int order = 0;
};
PARLOR_FIELDS(Heard, status, body, order)

struct Ask {
  std::string url;
};
PARLOR_FIELDS(Ask, url)

using Backend = EachEngine;
PARLOR_ON_EACH_ENGINE(Backend);

TEST_P(Backend, ARequestReachesAnAllowedOriginAndItsReplyAHandler) {
  const ScratchDatabase other_database(Engine::sqlite);
  host::Settings other_settings = settings;
  other_settings.database = other_database.location();
  const host::Server other(other_settings, host::Content(games));
  const std::string origin = fmt::format("http://127.0.0.1:{}", other.ports().at("admin"));

  settings.backend.origins = {origin};
  routes.add("shop.ask", [](Context& context, const Ask& ask) {
    context.request({.url = ask.url, .method = "GET", .on_reply = "shop.heard", .data = encode(7)});
  });
  routes.on_reply("shop.heard", [](Context& context, const HttpReply& reply) {
    context.push({context.sender().player}, Heard{reply.status, reply.body, decode<int>(reply.data.node())});
  });
  Client& client = guest();
  client.call("shop.ask", fmt::format(R"({{"url":"{}/healthz"}})", origin));
  EXPECT_EQ(client.push("message").at("data"), json(R"({"status":200,"body":"ok\n","order":7})"));

  const std::string own = fmt::format("127.0.0.1:{}", ports().at("admin"));
  for (const std::string& url : {"http://" + own, origin + "@" + own, "ftp://" + own, origin + "/a b", own})
    EXPECT_EQ(client.refusal("shop.ask", fmt::format(R"({{"url":"{}"}})", url)), "route_error") << url;
  EXPECT_EQ(database.connect()->number("SELECT COUNT(*) FROM parlor_tasks"), 0);
}

TEST_P(Backend, AJobRunsOnceForAllTheTimesThatItHasMissed) {
  routes.add_job("shop.count", {.cron = "@yearly"},
                 [](Context& context) { context.add_to_wallet("runs", 1, "run", Context::everyone); });
  const auto await_number = [&](std::string_view query) {
    const auto sql = database.connect();
    eventually([&] { return sql->number(query).has_value(); });
    return *sql->number(query);
  };
  ports();
  const std::int64_t next_year = await_number("SELECT due_at FROM parlor_jobs");
  stop();
  EXPECT_EQ(database.connect()->number("SELECT COUNT(*) FROM parlor_ledger"), 0);

  database.connect()->run("UPDATE parlor_jobs SET due_at = 1");
  ports();
  EXPECT_EQ(await_number("SELECT due_at FROM parlor_jobs WHERE due_at > 1"), next_year);
  EXPECT_EQ(await_number("SELECT balance FROM parlor_wallets"), 1);
}

using Declarations = ServerTest;

TEST_F(Declarations, AMistakeInAJobOrAHookStopsTheStart) {
  const auto error = [&](std::string_view table) {
    ScratchFolder folder;
    folder.write("shop/routes.lua", "return " + std::string(table));
    return failure_of([&] { host::Content(games).with_games(folder.path); }).value_or("");
  };
  EXPECT_THAT(error("{ jobs = { pay = { cron = '0 25 * * *', run = print } } }"), HasSubstr("the hour is 0 to 23"));
  EXPECT_THAT(error("{ jobs = { pay = { run = print } } }"), HasSubstr("either cron or every_ms"));
  EXPECT_THAT(error("{ jobs = { pay = { every_ms = 1, run = print } } }"), HasSubstr("every_ms: expected 100"));
  EXPECT_THAT(error("{ jobs = { pay = { evry_ms = 1000, run = print } } }"), HasSubstr("did you mean every_ms"));
  EXPECT_THAT(error("{ on_exit = 1 }"), HasSubstr("on_exit: expected a function"));
  EXPECT_THAT(error("{ on_exit = print }"), HasSubstr("no game of that name"));
}

using ClientVersions = ServerTest;

TEST_F(ClientVersions, AreComparedAsNumbers) {
  settings.min_client_version = "1.4.0";
  for (const char* version : {"1.4", "1.4.0", "1.10.0", "v2", "1.4.0f1"})
    EXPECT_EQ(connect().hello(fmt::format(R"({{"protocol":1,"version":"{}"}})", version)).at("resumed"), false);
  for (const char* version : {R"("1.3.99")", R"("0.9")", R"("new")", R"("")", "null"}) {
    Client& client = connect();
    client.send(fmt::format(R"([0,{{"protocol":1,"version":{}}}])", version));
    EXPECT_EQ(client.bye(), "outdated") << version;
  }
}

}  // namespace
}  // namespace parlor::test::backend_test
