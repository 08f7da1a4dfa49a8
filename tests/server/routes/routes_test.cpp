#include <gmock/gmock.h>

#include <latch>

#include "base/failure.h"
#include "base/json.h"
#include "support/scratch_folder.h"
#include "support/server_fixture.h"

namespace parlor::test::routes_test {
namespace {

using testing::HasSubstr;
using testing::Optional;

struct Note {
  static constexpr std::string_view name = "noted";
  std::string text;
  std::optional<std::string> then{};
  std::vector<std::string> tell{};
};
PARLOR_FIELDS(Note, text, then, tell)

struct Row {
  std::string text;
  std::optional<double> weight;
};
PARLOR_FIELDS(Row, text, weight)

struct Book {
  int own = 0;
  int all = 0;
  std::vector<Row> rows;
};
PARLOR_FIELDS(Book, own, all, rows)

constexpr const char* notes_table = "CREATE TABLE notes (text VARCHAR(100) PRIMARY KEY, weight DOUBLE)";

Book read_book(Context& context, const std::monostate& /*args*/) {
  return {context.load<int>("count").value_or(0), context.load<int>("count", Context::everyone).value_or(0),
          context.select<Row>("SELECT text, weight FROM notes ORDER BY text")};
}

void add_note(Context& context, const Note& note) {
  const Book book = read_book(context, {});
  context.store("count", book.own + 1);
  context.store("count", book.all + 1, Context::everyone);
  if (note.tell.empty()) {
    context.push_all(Note{note.text});
  } else {
    context.push(note.tell, Note{note.text});
  }
  context.execute("INSERT INTO notes VALUES (?, ?)", note.text, 0.5);
  if (note.then == "refuse") throw Refused("as_asked", "as asked");
  if (note.then == "throw") throw std::logic_error("as asked");
  if (note.then == "swallow") failure_of([&] { context.execute("DELETE FROM absent"); });
  if (note.then == "commit") context.execute("COMMIT");
  if (note.then == "trespass") context.execute("DELETE FROM parlor_accounts");
  if (note.then == "miscount") context.execute("DELETE FROM notes WHERE text = ?");
  if (note.then == "two") context.execute("DELETE FROM notes; DELETE FROM notes");
  if (note.then == "conflict") context.execute("INSERT OR ROLLBACK INTO notes VALUES ('a', 0)");
  while (note.then == "loop") context.load<int>("count");
}

constexpr const char* notes_in_lua = R"lua(
local function read(context)
  return { own = context.load("count") or 0, all = context.load("count", context.everyone) or 0,
           rows = context.sql("SELECT text, weight FROM notes ORDER BY text") }
end
local function add(context, note)
  local book = read(context)
  context.store("count", book.own + 1)
  context.store("count", book.all + 1, context.everyone)
  if #note.tell == 0 then context.push_all("noted", { text = note.text })
  else context.push(note.tell, "noted", { text = note.text }) end
  context.sql("INSERT INTO notes VALUES (?, ?)", note.text, 0.5)
  local fault = note["then"]
  if fault == "refuse" then return nil, "as_asked" end
  if fault == "throw" then error("as asked") end
  if fault == "swallow" then pcall(context.sql, "DELETE FROM absent") end
  if fault == "commit" then context.sql("COMMIT") end
  if fault == "trespass" then context.sql("DELETE FROM parlor_accounts") end
  if fault == "miscount" then context.sql("DELETE FROM notes WHERE text = ?") end
  if fault == "two" then context.sql("DELETE FROM notes; DELETE FROM notes") end
  if fault == "conflict" then context.sql("INSERT OR ROLLBACK INTO notes VALUES ('a', 0)") end
  while fault == "loop" do end
end
return {
  tables = { "CREATE TABLE notes (text VARCHAR(100) PRIMARY KEY, weight DOUBLE)" },
  calls = { read = { run = read }, add = { args = { text = "string", ["then"] = "string?", tell = "string[]" }, run = add } },
})lua";

std::string note(std::string_view text, std::optional<std::string> then = {}, std::vector<std::string> tell = {}) {
  return to_json(encode(Note{std::string(text), std::move(then), std::move(tell)}).node());
}

/// The same handlers in both languages, which take turns with the engines.
class Handlers : public EachEngine {
 protected:
  void use_cpp() {
    routes.add_table(notes_table);
    routes.add("notes.read", read_book);
    routes.add("notes.add", add_note);
  }
  void use_lua() {
    folder.write("notes/routes.lua", notes_in_lua);
    settings.games_folder = folder.path;
  }

  void expect_all_or_nothing() {
    Client& ada = guest();
    Client& lin = guest();
    const std::string tricky = "'); DROP TABLE notes; -- 艾达";
    ada.call("notes.add", note(tricky));
    EXPECT_EQ(lin.push("message").at_pointer("/data/text").as_string(), tricky);
    EXPECT_EQ(ada.push("message").at("name"), "noted");

    EXPECT_EQ(lin.refusal("notes.add", note("a", "refuse")), "as_asked");
    EXPECT_EQ(lin.refusal("notes.add", note(tricky)), "route_error");  // its key is taken
    for (const char* fault : {"throw", "swallow", "commit", "trespass", "miscount", "two", "conflict", "loop"})
      EXPECT_EQ(lin.refusal("notes.add", note("a", fault)), "route_error") << fault;
    EXPECT_EQ(lin.refusal("notes.add", R"({"text":7})"), "bad_argument");
    Client& stranger = connect();
    stranger.hello();
    EXPECT_EQ(stranger.refusal("notes.read"), "unauthenticated");

    ada.call("notes.add", note("b", {}, {text_of(lin.call("player.profile").at("player")), "nobody"}));
    EXPECT_EQ(lin.push("message").at_pointer("/data/text"), "b");  // and none of those that were undone
    EXPECT_TRUE(ada.unread_pushes.empty());

    crash();
    Client& back = connect();
    back.resume(ada);
    const auto book = decode<Book>(data_of(back.call("notes.read")).node());
    EXPECT_EQ(std::tuple(book.own, book.all, book.rows.size()), std::tuple(2, 2, 2));
    EXPECT_EQ(book.rows.at(0).text, tricky);
    EXPECT_EQ(book.rows.at(0).weight, 0.5);
    EXPECT_EQ(guest().call("notes.read").at("own"), 0);
  }

  std::optional<std::string> failure_to_start() {
    return failure_of([this] { ports(); });
  }

  ScratchFolder folder;
};
PARLOR_ON_EACH_ENGINE(Handlers);

TEST_P(Handlers, ARecordIsStoredOnlyForAPlayerWhoExists) {
  folder.write("gifts/routes.lua", R"(return { calls = { give = { args = { to = "string" },
    run = function(context, args) context.store("gift", 1, args.to) end } } })");
  settings.games_folder = folder.path;
  Client& giver = guest();
  Client& other = guest();
  const std::string to_other = fmt::format(R"({{"to":"{}"}})", text_of(other.call("player.profile").at("player")));
  EXPECT_EQ(giver.refusal("gifts.give", R"({"to":"nobody"})"), "route_error");
  EXPECT_EQ(giver.refusal("gifts.give", to_other), "");
  other.call("auth.register", R"({"name":"Ada","password":"correct horse"})");
  EXPECT_EQ(giver.refusal("gifts.give", to_other), "");
  other.call("auth.delete", R"({"password":"correct horse"})");
  EXPECT_EQ(giver.refusal("gifts.give", to_other), "route_error");
  EXPECT_EQ(database.connect()->number("SELECT COUNT(*) FROM parlor_records"), 0);
}

TEST_P(Handlers, InCppHappenWholeOrNotAtAll) {
  use_cpp();
  expect_all_or_nothing();
}

TEST_P(Handlers, InLuaHappenWholeOrNotAtAll) {
  use_lua();
  expect_all_or_nothing();
}

TEST_P(Handlers, ADailyRewardIsClaimedOnceThoughTheCallIsResentAcrossACrash) {
  settings.games_folder = "examples/daily";
  Client& ada = guest();
  EXPECT_EQ(ada.call("daily.claim").at("coins"), 100);
  crash();
  Client& back = connect();
  back.resume(ada);
  --back.last_call;
  EXPECT_EQ(back.call("daily.claim").at("coins"), 100);
  EXPECT_EQ(back.refusal("daily.claim"), "already_claimed");
}

TEST_P(Handlers, TheManualsNotesAreCounted) {
  settings.games_folder = "examples/notes";
  Client& ada = guest();
  for (const int total : {1, 2}) EXPECT_EQ(ada.call("notes.add", R"({"words":"你好"})").at("total"), total);
}

TEST_P(Handlers, ARunawayChangeOrAWriteThatThrowsIsRefusedAloneOfItsCommit) {
  use_cpp();
  std::latch writer_is_held(1);
  std::latch all_are_waiting(1);
  routes.add("notes.hold", [&](Context& context, const std::monostate&) {
    context.store("held", true);
    if (!writer_is_held.try_wait()) writer_is_held.count_down();
    all_are_waiting.wait();
  });
  routes.add("notes.run_away", [](Context& context, const std::monostate&) {
    context.execute(
        "INSERT INTO notes WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c WHERE x < 900) "
        "SELECT 'sum', SUM(k.x + l.x + m.x + n.x) FROM c k, c l, c m, c n");
  });
  auto [black, white] = start_match("gomoku");
  Client& ada = guest();
  ada.call("auth.register", R"({"name":"Ada","password":"long enough"})");
  const std::string token = text_of(ada.call("auth.remember").at("token"));
  Client& holder = guest();
  const std::vector<std::tuple<Client*, std::string, std::string, std::string>> calls{
      {&ada, "auth.logout", "{}", ""},
      {&guest(), "notes.add", note("a"), ""},
      {&black, "room.act", place(7, 7), ""},
      {&guest(), "save.put", R"({"slot":"a","data":1})", "unavailable"},
      {&guest(), "notes.run_away", "{}", "route_error"},
      {&guest(), "notes.add", note("b"), ""}};
  database.connect()->run("DROP TABLE parlor_saves");

  holder.send_call("notes.hold");
  writer_is_held.wait();
  for (const auto& [client, route, args, refusal] : calls) {
    client->send_call(route, args);
    client->send("[3,0,0]");
    while (client->next().at(0) != 3) continue;
  }
  all_are_waiting.count_down();
  for (const auto& [client, route, args, refusal] : calls) {
    const Json error = client->reply_to(client->last_call).at(3);
    EXPECT_EQ(error.is_null() ? "" : text_of(error.at("code")), refusal) << route;
  }

  // Each of the others has happened once, though it ran again.
  const auto next_text = [&, &listener = white] { return text_of(listener.push("message").at_pointer("/data/text")); };
  EXPECT_THAT((std::array{next_text(), next_text()}), testing::UnorderedElementsAre("a", "b"));
  EXPECT_EQ(white.call("notes.read").at("all"), 2);
  EXPECT_EQ(ada.refusal("auth.token", fmt::format(R"({{"token":"{}"}})", token)), "bad_credentials");
  white.call("room.act", place(8, 8));
}

struct Fill {
  int first = 0;
  int count = 1;
  int bytes = 0;
};
PARLOR_FIELDS(Fill, first, count, bytes)

TEST_P(Handlers, APlayersRecordsHaveALimitInNumberAndInBytes) {
  routes.add("notes.fill", [](Context& context, const Fill& fill) {
    for (int key = fill.first; key < fill.first + fill.count; ++key)
      context.store(std::to_string(key), std::string(fill.bytes, 'x'));
  });
  const auto fill = [](Client& client, Fill args) {
    return client.refusal("notes.fill", to_json(encode(args).node()));
  };
  Client& ada = guest();
  EXPECT_EQ(fill(ada, {0, 17, 60'000}), "");
  EXPECT_EQ(fill(ada, {17, 1, 60'000}), "storage_full");
  EXPECT_EQ(fill(ada, {0, 1, 10}), "");
  EXPECT_EQ(fill(ada, {17, 1, 60'000}), "");

  Client& lin = guest();
  for (int first = 0; first < 1024; first += 16) ASSERT_EQ(fill(lin, {first, 16, 1}), "");
  EXPECT_EQ(fill(lin, {1024, 1, 1}), "storage_full");
  EXPECT_EQ(fill(lin, {0, 1, 100}), "");
}

using HandlersOnSqlite = ServerTest;

TEST_F(HandlersOnSqlite, AnEndlessQueryIsStopped) {
  routes.add("notes.count", [](Context& context, const std::monostate&) {
    context.execute("WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) SELECT COUNT(*) FROM c");
  });
  Client& ada = guest();
  EXPECT_EQ(ada.refusal("notes.count"), "route_error");
  EXPECT_EQ(ada.refusal("room.create", R"({"game":"gomoku"})"), "");
}

TEST_P(Handlers, ANameThatIsTakenStopsTheStart) {
  use_cpp();
  use_lua();
  EXPECT_THAT(failure_to_start(), Optional(HasSubstr(R"(the route "notes.add" is registered twice)")));
  settings.games_folder.clear();
  for (const char* name : {"room.mine", "doudizhu.moves", "nodot"}) {
    routes = {};
    routes.add(name, read_book);
    EXPECT_THAT(failure_to_start(), Optional(HasSubstr(name)));
  }
  routes = {};
  routes.add_table("CREATE TABEL t (a INT)");
  EXPECT_THAT(failure_to_start(), Optional(HasSubstr("CREATE TABEL")));
}

}  // namespace
}  // namespace parlor::test::routes_test
