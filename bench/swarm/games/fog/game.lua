-- The swarm, in which a seat sees only the units that are near its own.
local game = { seats = 8, tick_rate = 30 }

-- On average, a quarter of the units are this near.
local SIGHT = 3300

game.fields = {
  types = { Unit = { id = "int", x = "int", y = "int", hp = "int" } },
  control = { x = "-20..20", y = "-20..20" },
  view = { units = "Unit[]" },
}

function game.setup()
  local units = {}
  for i = 1, 200 do
    units[i] = { x = math.random(9999), y = math.random(9999), hp = 100, dx = math.random(20), dy = math.random(20) }
  end
  return { units = units }
end

function game.steer(state, seat, control)
  state.units[seat].dx, state.units[seat].dy = control.x, control.y
end

function game.tick(state)
  for _, unit in ipairs(state.units) do
    unit.x, unit.y = (unit.x + unit.dx) % 10000, (unit.y + unit.dy) % 10000
  end
end

function game.view(state, seat)
  local units = {}
  if not seat then return { units = units } end
  local own = state.units[seat]
  for id, unit in ipairs(state.units) do
    local dx, dy = unit.x - own.x, unit.y - own.y
    if dx * dx + dy * dy <= SIGHT * SIGHT then
      units[#units + 1] = { id = id, x = unit.x, y = unit.y, hp = unit.hp }
    end
  end
  return { units = units }
end

return game
