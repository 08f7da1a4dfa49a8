-- Experience and prizes. A bot keeps no records, and its prize goes to the house wallet.
local WIN_XP, WIN_COINS = 50, 10

---@type parlor.Routes
local routes = { calls = {} }

local function xp_of(context, player) return context.load("arena.xp", player) or 0 end
local function add_xp(context, player, xp) context.store("arena.xp", xp_of(context, player) + xp, player) end

function routes.on_enter(context)
  return { brought = xp_of(context, context.player), earned = 0 }
end

-- This adds what was earned. To store a total would undo what on_result has added meanwhile.
function routes.on_exit(context, exit)
  add_xp(context, context.player, exit.data.earned)
end

function routes.on_result(context, match)
  for _, seat in ipairs(match.result.winners) do
    local winner = match.players[seat].player
    add_xp(context, winner, WIN_XP)
    context.wallet.add("coins", WIN_COINS, "arena win", winner)
  end
end

routes.calls.experience = {
  result = { xp = "long" },
  run = function(context) return { xp = xp_of(context, context.player) } end,
}

return routes
