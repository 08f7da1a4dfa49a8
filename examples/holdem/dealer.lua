-- One hand of no-limit hold'em, from the blinds to the showdown.
--
-- A player's `stake` is all that they have put into this hand, and `bet` is the part of it from this round.
-- A player with `cards` is still in the hand. `state.turn` is nil between hands.
local hands = require "hands"
local pots = require "pots"

local dealer = {}

-- Lists the seats whose player fits, once round the table from the seat `first`.
local function seats_where(state, first, fits)
  local seats = {}
  for step = 0, #state.players - 1 do
    local seat = (first + step - 1) % #state.players + 1
    if state.players[seat] and fits(state.players[seat]) then table.insert(seats, seat) end
  end
  return seats
end

local function anyone() return true end
local function has_cards(player) return player.cards end
local function can_bet(player) return player.cards and player.stack > 0 end

local function pay(player, chips)
  chips = math.min(chips, player.stack)
  player.stack, player.bet, player.stake = player.stack - chips, player.bet + chips, player.stake + chips
end

function dealer.highest_bet(state)
  local highest = 0
  for _, seat in ipairs(seats_where(state, 1, has_cards)) do highest = math.max(highest, state.players[seat].bet) end
  return highest
end

-- Returns the least and the most that this player may raise to, or nothing.
function dealer.raise_limits(state, player)
  local highest, all_in = dealer.highest_bet(state), player.bet + player.stack
  if player.acted or all_in <= highest then return end
  return math.min(highest + state.least_raise, all_in), all_in
end

-- Lists the seats that can pay the big blind, from the left of the button.
function dealer.able_seats(state)
  return seats_where(state, state.button + 1, function(player) return player.stack >= state.big_blind end)
end

local function begin_round(state)
  state.least_raise = state.big_blind
  for _, seat in ipairs(seats_where(state, 1, anyone)) do
    state.players[seat].bet, state.players[seat].acted = 0, false
  end
end

local function settle(state)
  local is_showdown = #seats_where(state, 1, has_cards) > 1
  local seats, claims = seats_where(state, state.button + 1, anyone), {}
  for index, seat in ipairs(seats) do
    local player = state.players[seat]
    claims[index] = { stake = player.stake, score = player.cards and 0 }
    if player.cards and is_showdown then claims[index].score, player.shown = hands.score(player.cards, state.board) end
  end
  for _, stake in ipairs(state.forfeits) do table.insert(claims, { stake = stake }) end

  local won = pots.divide(claims)
  for index, seat in ipairs(seats) do
    local player = state.players[seat]
    player.stack, player.stake, player.bet = player.stack + won[index], 0, 0
    if won[index] > 0 then room.emit("won", { seat = seat, chips = won[index] }) end
  end
  state.forfeits, state.turn = {}, nil
  room.set_timer("deal", state.pause_ms)
end

-- Gives the turn to the first seat from `first` that has to act. If there is none, the hand moves on.
local function advance(state, first)
  if #seats_where(state, 1, has_cards) == 1 then return settle(state) end
  local highest, has_rival = dealer.highest_bet(state), #seats_where(state, 1, can_bet) > 1
  state.turn = seats_where(state, first, function(player)
    return can_bet(player) and (player.bet < highest or (has_rival and not player.acted))
  end)[1]
  if state.turn then return end
  if #state.board == 5 then return settle(state) end

  for _ = 1, #state.board == 0 and 3 or 1 do table.insert(state.board, table.remove(state.deck)) end
  begin_round(state)
  advance(state, state.button + 1)
  if state.turn then room.restart_clock(state.turn) end -- Whoever ended the last round may begin this one.
end

function dealer.deal(state)
  state.button = dealer.able_seats(state)[1]
  state.deck, state.board = hands.shuffled_deck(), {}
  for _, seat in ipairs(seats_where(state, 1, anyone)) do
    state.players[seat].cards, state.players[seat].shown = nil, nil
  end
  local seats = dealer.able_seats(state)
  for _, seat in ipairs(seats) do state.players[seat].cards = { table.remove(state.deck), table.remove(state.deck) } end

  local small, big = seats[1], seats[2]
  if #seats == 2 then small, big = big, small end -- With two players, the button pays the small blind.
  begin_round(state)
  pay(state.players[small], state.big_blind // 2)
  pay(state.players[big], state.big_blind)
  advance(state, big + 1)
end

function dealer.act(state, command, args)
  local player, highest = state.players[state.turn], dealer.highest_bet(state)
  if command == "fold" then
    player.cards = nil
  else
    pay(player, (command == "raise" and args.to or highest) - player.bet)
  end
  -- An all-in that is less than a full raise does not let those who have acted raise again.
  if player.bet - highest >= state.least_raise then
    state.least_raise = player.bet - highest
    for _, seat in ipairs(seats_where(state, 1, anyone)) do state.players[seat].acted = false end
  end
  player.acted = true
  advance(state, state.turn)
end

-- To leave is to fold, even when all in. The stake stays in the pot.
function dealer.remove(state, seat)
  local stake = state.players[seat].stake
  state.players[seat] = false
  if stake > 0 then table.insert(state.forfeits, stake) end
  if state.turn then advance(state, state.turn) end
end

return dealer
