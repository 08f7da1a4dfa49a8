-- Eight players watch 2,000 units, a twentieth of which move on each tick.
local game = { seats = 8, tick_rate = 30 }

local TICKS_A_MOVE = 20

game.fields = {
  types = { Unit = { x = "int", y = "int", hp = "int" } },
  control = { x = "-20..20", y = "-20..20" },
  view = { units = "Unit[]" },
}

-- The velocities are kept apart, so that the view needs no copy of the units.
function game.setup()
  local units, velocities = {}, {}
  for i = 1, 2000 do
    units[i] = { x = math.random(9999), y = math.random(9999), hp = 100 }
    velocities[i] = { x = math.random(20), y = math.random(20) }
  end
  return { units = units, velocities = velocities }
end

function game.steer(state, seat, control)
  state.velocities[seat] = { x = control.x, y = control.y }
end

function game.tick(state)
  for i = room.tick() % TICKS_A_MOVE + 1, #state.units, TICKS_A_MOVE do
    local unit, velocity = state.units[i], state.velocities[i]
    unit.x, unit.y = (unit.x + velocity.x) % 10000, (unit.y + velocity.y) % 10000
  end
end

function game.view(state)
  return { units = state.units }
end

return game
