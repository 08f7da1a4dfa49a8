---@type parlor.Test
local test = { options = { goal = 2, seconds = 3 } }

-- Fighters head for one place, so that they meet.
function test.steer(view, seat)
  local me = view.fighters[seat] or { x = 0, y = 0 }
  return { x = me.x < 50 and 1 or -1, y = me.y < 40 and 1 or -1, strike = math.random(2) == 1 }
end

return test
