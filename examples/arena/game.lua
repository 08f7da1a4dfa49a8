-- Two teams fight for knock-outs. routes.lua keeps each player's experience between visits.
local TICK_RATE, SIZE, SPEED, REACH, RELOAD_TICKS = 20, 100, 3, 15, 5

---@type parlor.Game
local game = { tick_rate = TICK_RATE }
game.seats = { min = 2, max = 8 }
game.teams = 2
game.late_join = true

game.fields = {
  types = { Fighter = { team = "1..2", x = "int", y = "int", health = "int", xp = "long" } },
  options = { goal = "1..100 = 10", seconds = "1..600 = 120" },
  control = { x = "-1..1", y = "-1..1", strike = "bool" },
  view = { fighters = "Fighter?[]", points = "int[]", seconds_left = "int" },
  events = { knocked_out = { seat = "seat" } },
}

local function team_of(seat) return (seat - 1) % game.teams + 1 end

-- Experience gives up to two more points of health.
local function spawn(fighter, seat)
  fighter.x, fighter.y = fighter.team == 1 and 0 or SIZE, seat * 10
  fighter.health = 3 + math.min(fighter.xp // 500, 2)
end

local function nearest_foe(fighters, me)
  local nearest, least = nil, math.maxinteger
  for _, other in ipairs(fighters) do
    if other and other.team ~= me.team then
      local distance = math.max(math.abs(other.x - me.x), math.abs(other.y - me.y))
      if distance < least then nearest, least = other, distance end
    end
  end
  return nearest, least
end

local function clamp(value, least, most) return math.max(least, math.min(value, most)) end

function game.setup(options)
  local fighters = {}
  for seat = 1, room.seats() do fighters[seat] = false end
  return { fighters = fighters, points = { 0, 0 }, goal = options.goal, ticks_left = options.seconds * TICK_RATE }
end

function game.on_seat(state, seat, change)
  if change == "joined" then
    local data = room.player(seat).data
    state.fighters[seat] = { team = team_of(seat), xp = data.brought + data.earned, ready_at = 0 }
    spawn(state.fighters[seat], seat)
  elseif change == "left" then
    state.fighters[seat] = false
  end
end

local function earn(state, seat, xp)
  local data = room.player(seat).data
  data.earned = data.earned + xp
  room.set_data(seat, data)
  state.fighters[seat].xp = data.brought + data.earned
end

function game.steer(state, seat, control)
  local me = state.fighters[seat]
  me.x, me.y = clamp(me.x + control.x * SPEED, 0, SIZE), clamp(me.y + control.y * SPEED, 0, SIZE)
  local foe, distance = nearest_foe(state.fighters, me)
  if control.strike and distance <= REACH and room.tick() >= me.ready_at then
    foe.health, me.ready_at = foe.health - 1, room.tick() + RELOAD_TICKS
    earn(state, seat, 1)
  end
end

local function finish(state)
  local points = { -1, -1 } -- A team that everyone has left loses, whatever it had scored.
  for _, fighter in ipairs(state.fighters) do
    if fighter then points[fighter.team] = state.points[fighter.team] end
  end
  local ranks, winners = {}, {}
  for seat, fighter in ipairs(state.fighters) do
    if fighter then
      local lead = points[fighter.team] - points[3 - fighter.team]
      ranks[seat] = lead < 0 and 2 or 1
      if lead > 0 then table.insert(winners, seat) end
    end
  end
  room.finish { ranks = ranks, winners = winners, reason = "points" }
end

-- Fighters fall here and not in steer, so that a lower seat gains nothing by striking first.
function game.tick(state)
  for seat, fighter in ipairs(state.fighters) do
    if fighter and fighter.health <= 0 then
      state.points[3 - fighter.team] = state.points[3 - fighter.team] + 1
      room.emit("knocked_out", { seat = seat })
      spawn(fighter, seat)
    end
  end
  state.ticks_left = state.ticks_left - 1
  if state.ticks_left == 0 or math.max(state.points[1], state.points[2]) >= state.goal then finish(state) end
end

function game.view(state)
  local fighters = {}
  for seat, it in ipairs(state.fighters) do
    fighters[seat] = it and { team = it.team, x = it.x, y = it.y, health = it.health, xp = it.xp }
  end
  return { fighters = fighters, points = state.points, seconds_left = state.ticks_left // TICK_RATE }
end

function game.bot(view, turn)
  local me = view.fighters[turn.seat]
  local foe = nearest_foe(view.fighters, me) or me
  return { x = clamp(foe.x - me.x, -1, 1), y = clamp(foe.y - me.y, -1, 1), strike = math.random(3) <= turn.level }
end

return game
