-- No-limit hold'em for two to six. routes.lua moves chips between wallets and seats.
local dealer = require "dealer"
local hands = require "hands"

---@type parlor.Game
local game = { secrets = true, turn_ms = 20000 }
game.seats = { min = 2, max = 6 }
game.late_join = true

game.fields = {
  types = {
    Player = { stack = "int", bet = "int", in_hand = "bool", cards = "string[]", shown = "string?" },
    Limits = { least = "int", most = "int" },
  },
  options = { big_blind = "2..100 = 10", hands = "1..1000 = 20", pause_ms = "0..10000 = 3000" },
  commands = { fold = {}, call = {}, raise = { to = "int" } }, -- To check, call when there is nothing to pay.
  view = {
    players = "Player?[]", board = "string[]", pot = "int", button = "seat?", turn = "seat?", hands_left = "int",
    to_call = "int", raise = "Limits?",
  },
  events = { won = { seat = "seat", chips = "int" } },
}

function game.setup(options)
  local players = {}
  for seat = 1, room.seats() do players[seat] = false end
  room.set_property("blinds", options.big_blind // 2 .. "/" .. options.big_blind)
  room.set_timer("deal", options.pause_ms)
  return {
    players = players, board = {}, forfeits = {}, button = room.first_seat() - 1,
    big_blind = options.big_blind, hands_left = options.hands, pause_ms = options.pause_ms,
  }
end

local function forfeited(state)
  local chips = 0
  for _, stake in ipairs(state.forfeits) do chips = chips + stake end
  return chips
end

-- The seats' data always add up to all chips at the table, so a room that is closed or lost destroys none.
-- A stake stays with its player until the hand is settled. The first player in the hand keeps those of leavers.
local function store_chips(state)
  local unowned = forfeited(state)
  for seat, player in ipairs(state.players) do
    if player then
      local kept = player.cards and unowned or 0
      unowned = unowned - kept
      room.set_data(seat, { chips = player.stack + player.stake + kept })
    end
  end
end

local function finish(state)
  local profits, ranks = {}, {}
  for seat, player in ipairs(state.players) do
    if player then profits[seat] = player.stack - player.brought end
  end
  for seat, profit in pairs(profits) do
    ranks[seat] = 1
    for _, other in pairs(profits) do
      if other > profit then ranks[seat] = ranks[seat] + 1 end
    end
  end
  room.finish { ranks = ranks, scores = profits, reason = "chips" }
end

local function is_over(state) return state.hands_left == 0 or #dealer.able_seats(state) < 2 end

local function after_change(state)
  store_chips(state)
  if not state.turn and is_over(state) then finish(state) end
end

function game.on_timer(state)
  if is_over(state) then return finish(state) end
  state.hands_left = state.hands_left - 1
  dealer.deal(state)
  after_change(state)
end

function game.on_seat(state, seat, change)
  if change == "joined" then
    local chips = room.player(seat).data.chips
    state.players[seat] = { stack = chips, brought = chips, stake = 0, bet = 0 }
  elseif change == "left" then
    room.set_data(seat, { chips = state.players[seat].stack })
    dealer.remove(state, seat)
    after_change(state)
  end
end

function game.awaits(state, seat) return seat == state.turn end

function game.check(state, seat, command, args)
  if seat ~= state.turn then return "not_your_turn", "wait for your turn" end
  if command ~= "raise" then return end
  local least, most = dealer.raise_limits(state, state.players[seat])
  if not least then return "cannot_raise", "you can only call or fold" end
  if args.to < least or args.to > most then return "bad_raise", ("raise to %d to %d"):format(least, most) end
end

function game.apply(state, seat, command, args)
  dealer.act(state, command, args)
  after_change(state)
end

function game.on_clock(state, seat)
  game.apply(state, seat, state.players[seat].bet < dealer.highest_bet(state) and "fold" or "call")
end

function game.view(state, seat)
  local view = { players = {}, board = state.board, pot = forfeited(state), hands_left = state.hands_left, to_call = 0 }
  for other, player in ipairs(state.players) do
    view.players[other] = player and {
      stack = player.stack, bet = player.bet, in_hand = player.cards ~= nil, shown = player.shown,
      cards = (other == seat or player.shown) and player.cards or {},
    }
    if player then view.pot = view.pot + player.stake end
  end
  if state.turn then
    local player = state.players[state.turn]
    local least, most = dealer.raise_limits(state, player)
    view.button, view.turn, view.raise = state.button, state.turn, least and { least = least, most = most }
    view.to_call = math.min(dealer.highest_bet(state) - player.bet, player.stack)
  end
  return view
end

function game.bot(view, turn)
  local me = view.players[turn.seat]
  local is_good = me.cards[1]:sub(1, 1) == me.cards[2]:sub(1, 1)
  if #view.board > 0 then is_good = select(2, hands.score(me.cards, view.board)) ~= "high card" end
  if is_good and view.raise and math.random(3) == 1 then return "raise", { to = view.raise.least } end
  if is_good or view.to_call <= me.stack // 20 then return "call", {} end
  return "fold", {}
end

return game
