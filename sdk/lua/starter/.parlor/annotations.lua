---@meta
-- Parlor's API, for the Lua language server. Nothing runs this file.

---Counts from 1. Clients count from 0, and a field of the type "seat" is converted.
---@alias parlor.Seat integer

---Each field's type: "bool", "int", "long", "float", "string", "seat", a range such as "1..9", or a key of `types`.
---Add "[]" for a list, "?" if it may be nil, and " = 3" for a default.
---@alias parlor.Record table<string, string>

---@class parlor.Fields
---@field view? parlor.Record What `view` returns.
---@field commands? table<string, parlor.Record> What players may send.
---@field options? parlor.Record What the creator of a room may choose.
---@field events? table<string, parlor.Record> What `room.emit` may send.
---@field control? parlor.Record A tick game's stick and buttons.
---@field types? table<string, parlor.Record|string[]> Named records, and enums as lists of their choices.

---@class parlor.BotTurn
---@field seat parlor.Seat
---@field level integer 1 to 3.
---@field out_of_time fun(): boolean A search must ask now and then, and answer soon after this turns true.

---What game.lua returns.
---@class parlor.Game
---@field fields parlor.Fields
---@field seats? integer|fun(options: table): integer 2 unless given.
---@field turn_ms? integer The turn clock of a room that names none.
---@field tick_rate? integer Ticks a second, 10 to 120, in a real-time game.
---@field max_lag? integer The cap on `room.lag`.
---@field drop_in? boolean It starts at once, and seats can be taken and left while it runs.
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
---@field on_seat? fun(state: table, seat: parlor.Seat, change: "joined"|"dropped"|"returned"|"left")
---@field steer? fun(state: table, seat: parlor.Seat, control: table) For each seat that has a control for this tick.
---@field tick? fun(state: table) After those.
---@field on_resume? fun(state: table) Ticks go on after a restart.
---@field upgrade? fun(state: table) Makes a state from any other version fit this one. With it, running rooms move over.

---What test.lua returns.
---@class parlor.Test
---@field options? table Of the rooms that are played in.
---@field propose? fun(view: table, seat: parlor.Seat): string, table? A command that this seat might try, legal or not.
---@field steer? fun(view: table, seat: parlor.Seat): table A control that this seat might send.
---@field reshuffle? fun(state: table, seat: parlor.Seat?) Changes all that this seat must not know.

---@class parlor.Result
---@field winners? parlor.Seat[] None in a draw.
---@field reason? string
---@field scores? integer[] One for each seat.

---For setup, apply, steer, tick and on_...
room = {}

---@return integer
function room.seats() end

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

---What a handler in routes.lua gets. What it stores and answers happens together and once, or not at all.
---@class parlor.Context
---@field player string The caller's id.
---@field name string
---@field guest boolean
---@field now integer Milliseconds since 1970, in UTC.
---@field everyone string The owner of records that are no player's.
---@field load fun(key: string, owner?: string): any A stored record, by default the caller's; or nil.
---@field store fun(key: string, value: any, owner?: string) Storing nil erases the record.
---@field sql fun(statement: string, ...: any): table[], integer The rows, and how many a change matched.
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

---@alias parlor.MessageHandler fun(context: parlor.Context, message: { code: parlor.Code, text: string })

---What routes.lua returns.
---@class parlor.Routes
---@field calls? table<string, parlor.Call> Each is the route "folder.key".
---@field types? table
---@field tables? string[] SQL that runs once in a database's life.
---@field messages? table<string, table<parlor.Code, parlor.MessageHandler|boolean>> By dialect, and then by code, `other` or `framing_alone`.
