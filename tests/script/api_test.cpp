#include "cli/codegen/codegen.h"
#include "support/lua_table.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

constexpr const char* card_game = R"(
local game = {
  seats = function(options) return options.players end,
  fields = {
    types = { Suit = { "clubs", "hearts" }, Card = { suit = "Suit", rank = "2..14" } },
    options = { players = "2..4 = 3", trump = "Suit = hearts", title = "string", fast = "bool" },
    commands = { play_card = { card = "Card", to = "seat?", force = "float = 0.5" }, pass = {} },
    view = { pile = "Card[]", to = "seat?", you = "seat?", bids = "int?[]", total = "long", trump = "Suit" },
    events = { played = { by = "seat" }, hush = {} },
  },
}
function game.setup(options) return { pile = {}, trump = options.trump } end
function game.check(state, seat, command)
  if seat == 2 then return "not_you" end
  if command == "pass" then return "must_play", "you have to play" end
end
function game.apply(state, seat, command, args)
  assert(args.force == 0.5 and args.extra == nil)
  table.insert(state.pile, args.card)
  state.to = args.to
  room.emit("played", { by = seat })
  room.emit_to(2, "hush")
  room.emit_except(2, "hush")
  if args.card.rank == 14 then room.finish { winners = { seat }, reason = "ace", scores = { 2, -1, -1 } } end
end
function game.view(state, seat)
  return { pile = state.pile, to = state.to, you = seat, bids = { false, 1 }, total = 1 << 40, trump = state.trump }
end
return game)";

std::string play_card(std::string_view card, std::string_view rest = "") {
  return R"({"do":"play_card","card":)" + std::string(card) + std::string(rest) + "}";
}

TEST(LuaFields, OptionsTakeTheirDefaultsAndAreChecked) {
  const auto rules = lua_game(card_game);
  const auto completed = [&](const char* given) {
    return to_json(rules->complete_options(from_json(given).node()).node());
  };
  EXPECT_EQ(completed(R"({"fast":true,"other":1})"), R"({"fast":true,"players":3,"title":"","trump":"hearts"})");
  EXPECT_THROW(completed(R"({"players":5})"), BadValue);
  EXPECT_THROW(completed("[]"), BadValue);
  EXPECT_EQ(rules->info().seats, 3);
  EXPECT_EQ(LuaTable(rules, R"({"players":4})").table.data().seats, 4);
  EXPECT_EQ(to_json(rules->blank_view().node()),
            R"({"bids":[],"pile":[],"to":null,"total":0,"trump":"clubs","you":null})");
}

TEST(LuaFields, ACommandThatDoesNotFitNeverReachesTheScript) {
  LuaTable match(lua_game(card_game));
  EXPECT_EQ(match.act(R"({"do":"fold"})"), "bad_argument: do: expected one of: pass play_card");
  EXPECT_EQ(match.act(R"({"do":"play_card"})"), "bad_argument: card: missing");
  EXPECT_EQ(match.act(play_card("[]")), "bad_argument: card: expected a map");
  EXPECT_EQ(match.act(play_card(R"({"suit":"clubs","rank":15})")),
            "bad_argument: card: rank: expected a number from 2 to 14");
  EXPECT_EQ(match.act(play_card(R"({"suit":"clubs","rank":2.5})")),
            "bad_argument: card: rank: expected a whole number");
  EXPECT_EQ(match.act(play_card(R"({"suit":"cups","rank":2})")),
            "bad_argument: card: suit: expected one of: clubs hearts");
  EXPECT_EQ(match.act(play_card(R"({"suit":"clubs","rank":2})", R"(,"to":3)")),
            "bad_argument: to: expected a number from 0 to 2");
  EXPECT_EQ(match.act(R"({"do":"pass"})"), "must_play: you have to play");
  EXPECT_EQ(match.act(R"({"do":"pass"})", 1), "not_you: not_you");
}

TEST(LuaFields, SeatsAreConvertedInCommandsViewsEventsAndResults) {
  LuaTable match(lua_game(card_game));
  ASSERT_EQ(match.act(play_card(R"({"suit":"clubs","rank":14.0})", R"(,"to":0,"extra":1)"), 2), "");
  EXPECT_EQ(match.view(1), R"({"bids":[null,1],"pile":[{"rank":14,"suit":"clubs"}],"to":0,"total":1099511627776,)"
                           R"("trump":"hearts","you":1})");
  EXPECT_THAT(match.view(std::nullopt), HasSubstr(R"("you":null)"));
  EXPECT_EQ(to_json(encode(match.table.data().result).node()), R"({"winners":[2],"reason":"ace","scores":[2,-1,-1]})");

  std::vector<std::string> events;
  for (const auto& [audience, name, data] : match.effects.events) {
    events.push_back(name + to_json(data.node()));
    for (const Seat seat : {0, 1, 2}) events.back() += audience.includes(seat) ? std::to_string(seat) : "";
  }
  EXPECT_THAT(events, testing::ElementsAre(R"(played{"by":2}012)", "hush{}1", "hush{}02"));
}

TEST(LuaFields, WhatAScriptSendsMustFitToo) {
  EXPECT_THAT(error_of("", "function game.view() return { out = 1 } end"), HasSubstr("view: out: expected text"));
  EXPECT_THAT(error_of("", "function game.view() end"), HasSubstr("view: out: missing"));
  EXPECT_THAT(error_of("", "function game.view() return { out = '', deck = {} } end"),
              HasSubstr("view: deck: not among the declared fields"));
  EXPECT_THAT(error_of("", "function game.check() return false end"), HasSubstr("check returns nothing to allow"));
  EXPECT_THAT(error_of("", "function game.setup() end"), HasSubstr("setup has to return the state"));
  EXPECT_THAT(error_of("room.emit('boom')"), HasSubstr("not an event in fields.events"));
  EXPECT_THAT(error_of("room.finish { winners = { 0 } }"), HasSubstr("winners[1]: expected a number from 1 to 2"));
  EXPECT_THAT(error_of("room.finish { winner = 1 }"), HasSubstr("winner: not among the declared fields"));
  EXPECT_THAT(error_of("room.lag(3)"), HasSubstr("no such seat"));
}

TEST(LuaFields, AFloatMayDeclareItsPrecision) {
  const auto rules = game_that_runs(
      "state.out = args.by",
      "game.fields.commands.run.by = 'float(0.25)' game.fields.view = { by = 'float?', third = 'float( 0.01 )[]' } "
      "function game.view(state) return { by = state.out, third = { 1 / 3, -2 / 3 } } end");
  LuaTable match(rules);
  match.act(R"({"do":"run","by":0.7})");
  EXPECT_EQ(match.table.view(0).node().find("by")->number(), 0.75);
  EXPECT_EQ(decode<std::vector<double>>(*match.table.view(0).node().find("third")), (std::vector{0.33, -0.67}));
  EXPECT_EQ(rules->schema().view.fields.back().type.parts.front().scale, 100);
  EXPECT_THAT(match.act(R"({"do":"run","by":1e300})"), HasSubstr("bad_argument: by: "));
  for (const std::string step : {"0.3", "2", "0", "-0.1", "", "nan", "1e-30"})
    EXPECT_THAT(error_of("", "game.fields.view.x = 'float(" + step + ")'"), HasSubstr("a precision divides 1")) << step;
}

TEST(LuaFields, AMisfitInAViewIsNamedByItsPath) {
  const auto view_error = [](const std::string& units) {
    return error_of(
        "",
        "game.fields.types = { Unit = { x = 'float', hp = 'int' } } game.fields.view = { units = 'Unit[]' } "
        "local ok = { x = 1, hp = 2.0 } function game.view() return { units = " +
            units + " } end");
  };
  EXPECT_THAT(view_error("{ ok, { x = 0 / 0, hp = 1 } }"), HasSubstr("view: units[2]: x: expected a finite number"));
  EXPECT_THAT(view_error("{ { x = 1, hp = 1.5 } }"),
              HasSubstr("units[1]: hp: expected a whole number; use math.floor"));
  EXPECT_THAT(view_error("{ { x = 1, hp = 1, z = 1, y = 1 } }"), HasSubstr("units[1]: y: not among the declared"));
  EXPECT_THAT(view_error("{ ok, { x = 1, hq = 1 } }"), HasSubstr("units[2]: hq: not among the declared fields"));
  EXPECT_THAT(view_error("{ ok, nil, ok }"), HasSubstr("units: expected a list, but there is a hole at [2]"));
  EXPECT_THAT(view_error("{ first = ok }"), HasSubstr("units: expected a list"));
  EXPECT_THAT(view_error("{ { 1, 2 } }"), HasSubstr("units[1]: expected a map"));
}

TEST(LuaFields, GiveAClientItsTypes) {
  const Schema schema = lua_game(card_game)->schema();
  const std::string typescript = codegen::typescript_game("cards", schema).text;
  for (const char* line : {R"(export const Suit = ["clubs", "hearts"] as const;)", "readonly pile: readonly Card[];",
                           "export type Command = Pass | PlayCard;", R"(readonly do: "play_card";)",
                           "readonly players?: number;", R"({ readonly name: "played"; readonly data: Played })"})
    EXPECT_THAT(typescript, HasSubstr(line));
  const std::string csharp = codegen::csharp_game("cards", schema).text;
  for (const char* line : {"public List<int?> Bids", "public long Total;", "public double Force;"})
    EXPECT_THAT(csharp, HasSubstr(line));
}

TEST(LuaGame, AMistakeInItsTableIsNamedWhenItLoads) {
  for (const auto& [top, complaint] : std::initializer_list<std::pair<const char*, const char*>>{
           {"function game.onTimer() end", R"(has "onTimer", which is not one of: apply)"},
           {"game.view = {}", "view: expected a function"},
           {"game.setup = nil", "needs the functions setup and view"},
           {"game.fields = nil", "a game needs fields"},
           {"game.seats = 0", "seats: expected a whole number from 1 to 256"},
           {"game.secrets = 'yes'", "secrets: expected true or false"},
           {"game.tick_rate = 30", "tick_rate and the function tick go together"},
           {"game.turn_ms = 1000", "a turn clock needs the function awaits"},
           {"function game.bot() end", "a bot needs the function awaits"},
           {"game.fields.veiw = {}", "fields.veiw: expected one of"},
           {"game.fields.view.x = 'integer'", R"(fields.view: x: "integer" is none of)"},
           {"game.fields.view.x = { y = 'int' }", "fields.view: x: expected a type in quotes"},
           {"game.fields.view['a b'] = 'int'", R"("a b" is no name)"},
           {"game.fields.view.x = '9..1'", "a range is two whole numbers"},
           {"game.fields.view.x = '1..9 = 0'", "x: default: expected a number from 1 to 9"},
           {"game.fields.view.x = 'seat = 1'", "cannot have a default"},
           {"game.fields.view.x = 'A' game.fields.types = { A = { a = 'A?' } }", "A contains itself"},
           {"game.fields.commands.run['do'] = 'int'", "the protocol itself uses"},

           {"game.fields.commands.run.at = 'int'", "the protocol itself uses"}}) {
    EXPECT_THAT(failure_of([source = top] { game_that_runs("", source); }), testing::Optional(HasSubstr(complaint)));
  }
  EXPECT_THAT(failure_of([] { lua_game("local game = {}"); }), testing::Optional(HasSubstr("returning its table")));
}

TEST(LuaGame, TimersGoByNameAndSurviveASave) {
  const auto rules = game_that_runs(
      "state.out = '' room.set_timer('late', 5) room.set_timer('never', 1) room.set_timer('soon', 20) "
      "room.set_timer('late', 30) room.cancel_timer('never') room.cancel_timer('unknown')",
      "function game.on_timer(state, name) state.out = state.out .. name .. ' ' "
      "if name == 'soon' then room.set_timer('last', 99) end end");
  LuaTable match(rules);
  match.act();
  while (!match.table.data().alarms.empty()) {
    match.table = match::RoomState(rules, match.table.save().node());
    match.take(match::FireTimer{});
  }
  EXPECT_EQ(match.view(), R"({"out":"soon late last "})");
}

TEST(LuaGame, HearsOfSeatsAndClocks) {
  constexpr std::string_view awaits = "function game.awaits(state, seat) return seat == 2 end ";
  LuaTable match(game_that_runs("", std::string(awaits) +
                                        "function game.on_seat(state, seat, change) state.out = seat .. change end "
                                        "function game.on_clock(state, seat) state.out = 'slow' .. seat end"));
  EXPECT_FALSE(match.table.data().chairs[0].awaited_since);
  EXPECT_TRUE(match.table.data().chairs[1].awaited_since);
  match.take(match::SetOnline{false}, 1);
  EXPECT_EQ(match.view(), R"({"out":"2dropped"})");
  match.take(match::ClockOut{1});
  EXPECT_EQ(match.view(), R"({"out":"slow2"})");
  EXPECT_FALSE(match.table.data().result);

  LuaTable plain(game_that_runs("", awaits));
  plain.take(match::ClockOut{1});
  EXPECT_EQ(plain.table.data().result.copy().value().reason, "time");
}

TEST(LuaGame, ATickSteersEachSeatInOrderAndStopsAtTheFinish) {
  const auto rules = game_that_runs(
      "",
      "game.tick_rate, game.max_lag, game.fields.control = 20, 5, { x = '0..9' } "
      "function game.setup() return { out = '' } end "
      "function game.steer(state, seat, control) "
      "  state.out = state.out .. ('%d:%d:%d '):format(seat, control.x, room.lag(seat)) "
      "  if control.x == 9 then room.finish() end "
      "end "
      "function game.tick(state) state.out = state.out .. ('%d@%d '):format(room.tick(), room.now()) end");
  const auto control = [&](const char* json) { return rules->vet_control(from_json(json).node()); };
  EXPECT_THROW(control(R"({"x":10})"), BadValue);
  LuaTable match(rules);
  match.take(
      match::Tick{{{{0, control(R"({"x":3})"), 0}, {1, control(R"({"x":4})"), 2}}, {{0, control(R"({"x":9})")}}}});
  EXPECT_EQ(match.view(), R"({"out":"1:3:0 2:4:2 1@50 1:9:0 "})");
  EXPECT_TRUE(match.table.data().result);
}

TEST(LuaGame, ABotSeesItsSeatAndIsToldToStopBeforeItsBudgetEnds) {
  const auto rules = game_that_runs("",
                                    "game.fields.commands.run = { me = 'seat', level = 'int' } "
                                    "function game.awaits() return true end "
                                    "function game.bot(view, turn) "
                                    "  while not turn.out_of_time() do (''):rep(100000) end "
                                    "  return 'run', { me = turn.seat, level = turn.level } "
                                    "end");
  BotTurn turn{.seat = 1, .level = 2};
  EXPECT_EQ(to_json(rules->think(rules->blank_view().node(), turn).node()), R"({"do":"run","level":2,"me":1})");
}

}  // namespace
}  // namespace parlor::test
