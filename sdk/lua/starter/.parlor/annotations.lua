---@meta
-- Parlor's API, for the Lua language server. Nothing runs this file.

---Counts from 1. Clients count from 0, and a field of the type "seat" is converted.
---@alias parlor.Seat integer

---Each field's type: "bool", "int", "long", "float", "string", "seat", a range such as "1..9", or a key of `types`.
---"float(0.01)" is rounded to that step. Add "[]" for a list, "?" if it may be nil, and " = 3" for a default.
---@alias parlor.Record table<string, string>

---@class parlor.Fields
---@field view? parlor.Record What `view` returns.
---@field commands? table<string, parlor.Record> What players may send.
---@field options? parlor.Record What the creator of a room may choose.
---@field events? table<string, parlor.Record> What `room.emit` may send.
---@field control? parlor.Record A tick game's stick and buttons.
---@field entity? parlor.Record What a world shows to those nearby.
---@field character? parlor.Record What a world stores for a player.
---@field creation? parlor.Record What a player may choose for a new character.
---@field types? table<string, parlor.Record|string[]> Named records, and enums as lists of their choices.

---@class parlor.Scene
---@field show fun(id: integer, x: number, y: number, entity: table) Once for each entity.
---@field look fun(seat: parlor.Seat, x: number, y: number) Where this seat sees from.

---@class parlor.BotTurn
---@field seat parlor.Seat
---@field level integer 1 to 3.
---@field out_of_time fun(): boolean A search must ask now and then, and answer soon after this turns true.

---@class parlor.SeatRange
---@field min integer A match can start with so few players.
---@field max integer

---What game.lua returns.
---@class parlor.Game
---@field fields parlor.Fields
---@field seats? integer|parlor.SeatRange|(fun(options: table): integer|parlor.SeatRange) 2 unless given.
---@field late_join? boolean A free seat can be taken while a match runs.
---@field teams? integer How many there are. With 2, seats 1, 3 and 5 are team 1.
---@field turn_ms? integer The turn clock of a room that names none.
---@field tick_rate? integer Ticks a second, 10 to 120, in a real-time game.
---@field max_lag? integer The cap on `room.lag`.
---@field sight? integer Makes the game a world, in which a player sees this far.
---@field drop_in? boolean It starts at once, and seats can be taken and left while it runs.
---@field endless? boolean The match of this drop-in game never finishes, so it is not recorded.
---@field secrets? boolean Watchers cannot talk to the players of a running match.
---@field signals? boolean Players may relay data to each other, past the rules.
---@field bots_cover? boolean A bot plays for whoever drops, idles or leaves.
---@field setup fun(options: table): table Returns the state of a new match.
---@field check? fun(state: table, seat: parlor.Seat, command: string, args: table): string?, string? Refuses with a code and a message.
---@field apply? fun(state: table, seat: parlor.Seat, command: string, args: table) Changes the state. It cannot refuse.
---@field view fun(state: table, seat: parlor.Seat?): table What this seat may know. A watcher's seat is nil.
---@field awaits? fun(state: table, seat: parlor.Seat): boolean Whether it is this seat's turn. Clocks and bots need it.
---@field bot? fun(view: table, turn: parlor.BotTurn): string|table, table? Returns a command and its args, or in a tick game a control.
---@field on_timer? fun(state: table, name: string)
---@field on_clock? fun(state: table, seat: parlor.Seat) The seat's time is up. Without this, it loses.
---@field on_seat? fun(state: table, seat: parlor.Seat, change: "joined"|"dropped"|"returned"|"left") A game with drop_in, late_join, teams or a range of seats hears "joined" for every player of each match, and goes on after "left".
---@field steer? fun(state: table, seat: parlor.Seat, control: table) For each seat that has a control for this tick.
---@field tick? fun(state: table) After those.
---@field on_resume? fun(state: table) Ticks go on after a restart.
---@field create? fun(creation: table): table?, string? In a world: returns a new character, or nil and a message.
---@field enter? fun(state: table, seat: parlor.Seat, name: string, character: table) In a world: in place of "joined".
---@field character? fun(state: table, seat: parlor.Seat): table In a world: returns what to store.
---@field show? fun(state: table, scene: parlor.Scene) In a world: lists the entities after each tick.
---@field upgrade? fun(state: table) Makes a state from any other version fit this one. With it, running rooms move over.

---What test.lua returns.
---@class parlor.Test
---@field options? table Of the rooms that are played in.
---@field propose? fun(view: table, seat: parlor.Seat): string, table? A command that this seat might try, legal or not.
---@field steer? fun(view: table, seat: parlor.Seat): table A control that this seat might send.
---@field reshuffle? fun(state: table, seat: parlor.Seat?) Changes all that this seat must not know.
---@field prepare? fun(context: parlor.Context) Runs first, for each scratch player and for one bot, whose wallet is the house's.
---@field args? table<string, table> Fixed arguments, by the name of a route, an admin route or "on_enter". Other fields are random.
---@field secrets? table<string, string> What `context.secret` returns. Any other secret is "test-secret".
---@field answer? fun(request: parlor.Request): { status: integer, body: string?, json: any }? The reply to a request, or nil for none.
---@field worth? fun(data: any): table<string, integer> What a seat's data is worth, by currency. No input or hook may change the total in wallets and seats.

---@class parlor.Result
---@field winners? parlor.Seat[] None in a draw. With ranks and no winners, those in the best place win.
---@field reason? string
---@field scores? table<parlor.Seat, integer> An empty seat needs none.
---@field ranks? table<parlor.Seat, integer> Places, from 1. An empty seat needs none.

---@class parlor.SeatedPlayer
---@field id string
---@field name string
---@field guest boolean
---@field bot boolean A bot has this seat, or plays on for someone who has left.
---@field data any What `on_enter` or `room.set_data` has given the seat. It is a copy.

---For setup, apply, steer, tick and on_... `room.seats` and `room.player` also work in check, view and awaits.
room = {}

---How many seats there are, empty ones too.
---@return integer
function room.seats() end

---Who plays in this seat, or nil. A leaver is still there during `on_seat`.
---@param seat parlor.Seat
---@return parlor.SeatedPlayer?
function room.player(seat) end

---Replaces a seat's data. It lasts through rematches until the player leaves, and then goes to `on_exit`.
---@param seat parlor.Seat
---@param data any
function room.set_data(seat, data) end

---Shows a value in the list of rooms, by which the room can be found. nil removes it.
---@param name string
---@param value number|string|boolean|nil
function room.set_property(name, value) end

---Whom the room picked to move first in this match.
---@return parlor.Seat
function room.first_seat() end

---Room time in milliseconds. It stands still while the server is down.
---@return integer
function room.now() end

---From 1 in each match of a tick game.
---@return integer
function room.tick() end

---How many ticks old the others were on this seat's screen when it sent its last control.
---@param seat parlor.Seat
---@return integer
function room.lag(seat) end

---Has `on_timer` called once. It replaces a timer of the same name.
---@param name string
---@param milliseconds integer
function room.set_timer(name, milliseconds) end

---@param name string
function room.cancel_timer(name) end

---Tells everyone of something that happened. What a late joiner must know belongs in the view.
---@param event string A key of `fields.events`.
---@param fields? table
function room.emit(event, fields) end

---@param seat parlor.Seat
---@param event string
---@param fields? table
function room.emit_to(seat, event, fields) end

---@param seat parlor.Seat
---@param event string
---@param fields? table
function room.emit_except(seat, event, fields) end

---Begins a new turn for a seat that the game still waits for. Without it, an unbroken turn ends after three clocks.
---@param seat parlor.Seat
function room.restart_clock(seat) end

---Ends the match.
---@param result? parlor.Result
function room.finish(result) end

---This match will change no rating.
function room.unrate() end

---Shuffles a list in place, from the room's secret seed.
---@param list any[]
function table.shuffle(list) end

---A number, or for arpg "module.type".
---@alias parlor.Code integer|string

---An owner is a player's id or `context.everyone`, and by default the caller. A bot's wallet is that of `everyone`.
---@class parlor.Wallet
---@field add fun(currency: string, amount: integer, reason?: string, owner?: string): integer? The new balance; or nil, with no change, if it would be below zero.
---@field get fun(currency: string, owner?: string): integer

---@class parlor.Request
---@field url string Its origin must be in the setting http.outbound.
---@field method? "GET"|"HEAD"|"POST"|"PUT"|"PATCH"|"DELETE" POST unless given.
---@field headers? table<string, string|integer>
---@field body? string
---@field json? any Sent as JSON, in place of `body`.
---@field on_reply? string A key of `routes.replies`.
---@field data? any Kept for that handler, and not sent.

---@class parlor.Reply
---@field status integer 0 if no whole reply came.
---@field error? string Then this says why.
---@field body string
---@field json any The body as a value, or nil if it is not JSON.
---@field data any The request's `data`.

---What a handler in routes.lua gets. What it stores and answers happens together and once, or not at all.
---@class parlor.Context
---@field player string The caller's id. This and the next three are nil in a job, in `on_result`, and in an admin call for no player.
---@field name string
---@field guest boolean
---@field bot boolean A bot keeps no records.
---@field now integer Milliseconds since 1970, in UTC.
---@field everyone string The owner of the records and the wallet that are no player's.
---@field load fun(key: string, owner?: string): any A stored record, by default the caller's; or nil.
---@field store fun(key: string, value: any, owner?: string) Storing nil erases the record.
---@field sql fun(statement: string, ...: any): table[], integer The rows, and how many a change matched.
---@field wallet parlor.Wallet
---@field request fun(request: parlor.Request) It is sent after the commit, and again until it is answered.
---@field secret fun(name: string): string The setting secrets.NAME.
---@field push fun(players: string|string[], name: string, data?: table)
---@field push_all fun(name: string, data?: table)
---@field reply fun(code: parlor.Code, text?: string) This and the next three are for a dialect's messages.
---@field send fun(player: string, code: parlor.Code, text?: string)
---@field send_all fun(code: parlor.Code, text?: string)
---@field send_others fun(code: parlor.Code, text?: string)

---@class parlor.Call
---@field args? table<string, string> Types, as in a game's fields.
---@field result? table<string, string> The same for what `run` returns. Without it, the result is not checked and has no type in clients.
---@field run fun(context: parlor.Context, args: table): table?, string?, string? Refuses with nil, a code and a message.

---@class parlor.Entry
---@field room string
---@field seat parlor.Seat
---@field options table The room's.
---@field args table What the client has sent with its request for the seat.

---Returns the seat's data, or refuses with nil, a code and a message.
---@alias parlor.EnterHandler fun(context: parlor.Context, entry: parlor.Entry): any, string?, string?

---@class parlor.EnterHook
---@field args? table<string, string> Types, as in a game's fields.
---@field run parlor.EnterHandler

---@class parlor.Exit
---@field room string
---@field seat parlor.Seat
---@field reason "left"|"kicked"|"seat_expired"|"idle"|"restart"|"room_closed"|"game_error"|"room_lost"|"not_seated"
---@field data any The seat's data, as it was last set.

---@class parlor.MatchPlayer
---@field player string The id.
---@field name string
---@field guest boolean

---@class parlor.ReplacedPlayer: parlor.MatchPlayer
---@field seat parlor.Seat

---@class parlor.Match
---@field match string The id.
---@field room string
---@field game string
---@field options table
---@field players (parlor.MatchPlayer|false)[] The last player of each seat, or false if it had none.
---@field result { winners: parlor.Seat[], reason: string, scores: integer[], ranks: integer[]? }
---@field quitters parlor.Seat[]
---@field replaced parlor.ReplacedPlayer[] Leavers whose seat was taken again.
---@field rated boolean
---@field finished_at integer Milliseconds since 1970, in UTC.
---@field replay boolean False if the match outgrew its recording.

---@class parlor.Job
---@field cron? string Five fields, in UTC, such as "0 4 * * 1".
---@field every_ms? integer In place of `cron`.
---@field run fun(context: parlor.Context)

---@alias parlor.MessageHandler fun(context: parlor.Context, message: { code: parlor.Code, text: string })

---What routes.lua returns.
---@class parlor.Routes
---@field calls? table<string, parlor.Call> Each is the route "folder.key".
---@field admin? table<string, parlor.Call> The same, but only the admin API can call these.
---@field on_enter? parlor.EnterHandler|parlor.EnterHook Runs before a player or a bot takes a seat.
---@field on_exit? fun(context: parlor.Context, exit: parlor.Exit) Takes effect once for each stay, however that ends.
---@field on_result? fun(context: parlor.Context, match: parlor.Match) Takes effect once for each match.
---@field jobs? table<string, parlor.Job>
---@field replies? table<string, fun(context: parlor.Context, reply: parlor.Reply)> A request's `on_reply` names one.
---@field types? table
---@field tables? string[] SQL that runs once in a database's life.
---@field messages? table<string, table<parlor.Code, parlor.MessageHandler|boolean>> By dialect, and then by code, `other` or `framing_alone`.
