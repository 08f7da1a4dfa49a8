// The parsers that need no server. A step's verb names one.
#include <boost/algorithm/string/replace.hpp>

#include "base/failure.h"
#include "fuzz/machine.h"
#include "fuzz/targets.h"
#include "games/arpg/tables.h"
#include "net/proxy.h"
#include "script/library/pattern.h"
#include "script/sandbox/lua.h"
#include "sim/playbook.h"
#include "store/mysql/url.h"

namespace parlor::fuzz {
namespace {

/// Returns what the game reads from its tables with one of them replaced, or else its error.
std::string reading_of(std::string_view name, std::string text) {
  Files files = sim::playbook_of("arpg").rules->files();
  for (File& file : files) {
    if (file.name == name) file.text = std::exchange(text, "");
  }
  try {
    return to_json(encode(arpg::read_tables(files)).node());
  } catch (const BadValue& error) {
    const std::string_view complaint = error.what();
    const auto is_named = [&](const File& file) { return complaint.starts_with(file.name + ":"); };
    require(std::ranges::any_of(files, is_named) && is_utf8(complaint), "{} names no file", quote(complaint));
    return error.what();
  }
}

/// The payload has the file's name, and from the next line on its text.
void read_table(std::string_view payload) {
  const std::string_view name = take_until(payload, "\n");
  const std::string text(payload);
  const std::string reading = reading_of(name, text);
  // UTF-8's mark before another one would make a different file, not the same one saved again.
  const bool has_mark =
      text.starts_with("\xef\xbb\xbf") || text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  if (has_mark || text.find('\r') != std::string::npos) return;
  require(reading_of(name, "\xef\xbb\xbf" + boost::replace_all_copy(text, "\n", "\r\n")) == reading,
          "saved by Notepad, the table reads otherwise");
}

/// The payload has the pattern, and from the next line on the text. A search that was rehearsed in few steps must be
/// quick in Lua too.
void match_pattern(std::string_view payload) {
  struct TooLong {};
  const std::string_view pattern = take_until(payload, "\n");
  std::size_t spent = 0;
  const auto spend = [&](std::size_t steps) {
    spent += steps;
    if (spent > 20'000) throw TooLong();
  };
  std::size_t rehearsed = 0;
  try {
    script::dry_run({.text = payload, .pattern = pattern, .is_plain = true}, spend);
    rehearsed = script::dry_run({.text = payload, .pattern = pattern, .max_matches = SIZE_MAX}, spend);
  } catch (const TooLong&) {
    return;
  }
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  luaL_requiref(lua.get(), "string", luaopen_string, 0);
  lua_getfield(lua.get(), 1, "gsub");
  for (const std::string_view argument : {payload, pattern, std::string_view("")})
    script::push_text(lua.get(), argument);
  if (lua_pcall(lua.get(), 3, 2, 0) != LUA_OK) return;
  const lua_Integer found = lua_tointeger(lua.get(), -1);
  require(std::cmp_equal(rehearsed, found), "the rehearsal has {} matches, and Lua {}", rehearsed, found);
}

void parse_mysql_url(std::string_view payload) {
  store::MysqlUrl url;
  try {
    url = store::MysqlUrl::parse(std::string(payload));
  } catch (const store::SqlError&) {
    return;
  }
  require(!url.host.empty() && !url.database.empty() && url.port <= UINT16_MAX,
          "a URL that names no database is taken");
}

void parse_range(std::string_view payload) {
  const std::string range(payload);
  const std::string address(take_until(payload, "/"));
  try {
    require(net::AddressRanges({range}).contain(address), "the range {} lacks its own address", quote(range));
  } catch (const std::invalid_argument&) {
    require(range != address || !net::parse_address(address), "the address {} is no range", quote(address));
  }
}

void expect_usual_spelling(const std::string& host) {
  require(net::parse_address(host) == host, "limits would count {} apart from its other spellings", quote(host));
  net::address_group_of(host);
}

void parse_proxy(std::string_view payload) {
  std::optional<net::ProxyHeader> header;
  if (failure_of([&] { header = net::parse_proxy_header(payload); }) || !header) return;
  require(header->size <= payload.size(), "the header is longer than the input");
  if (header->client) expect_usual_spelling(header->client->host);
  require(net::parse_proxy_header(payload.substr(0, header->size)).has_value(), "the header needs what follows it");
  for (const std::size_t cut : {header->size / 4, header->size / 2, header->size - 1})
    require(!net::parse_proxy_header(payload.substr(0, cut)), "a part of the header is taken for all");
}

void parse_forwarded(std::string_view payload) {
  const net::AddressRanges proxies({"10.0.0.0/8", "fd00::/8"});
  if (const std::optional<std::string> client = net::forwarded_client(payload, proxies)) expect_usual_spelling(*client);
  require(net::forwarded_client(fmt::format("{},192.0.2.1, 10.0.0.1", payload), proxies) == "192.0.2.1",
          "a client's own claim is believed");
}

}  // namespace

void fuzz_text(const Script& script) {
  struct Parser {
    std::string_view name;
    void (*parse)(std::string_view);
  };
  static constexpr auto parsers = std::to_array<Parser>({{"table", read_table},
                                                         {"pattern", match_pattern},
                                                         {"mysql", parse_mysql_url},
                                                         {"range", parse_range},
                                                         {"proxy", parse_proxy},
                                                         {"forwarded", parse_forwarded}});
  for (const Step& step : script.steps) step.pick(parsers).parse(step.payload);
}

}  // namespace parlor::fuzz
