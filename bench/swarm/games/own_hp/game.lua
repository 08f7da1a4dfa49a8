-- The swarm, in which a seat sees every unit, but the hp of only its own. No two seats have the same view, and each
-- view is as large as it can be.
local game = { seats = 8, tick_rate = 30 }

game.fields = {
  types = { Unit = { x = "int", y = "int", hp = "int?" } },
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
  for i, unit in ipairs(state.units) do
    local owner = (i - 1) % game.seats + 1
    units[i] = { x = unit.x, y = unit.y, hp = owner == seat and unit.hp or nil }
  end
  return { units = units }
end

return game
