local DAY_MS = 24 * 60 * 60 * 1000
local REWARD = 100

---@type parlor.Routes
local routes = { calls = {} }

routes.calls.claim = {
  result = { coins = "int" },
  run = function(context)
    local purse = context.load("purse") or { coins = 0, day = 0 }
    local today = context.now // DAY_MS
    if purse.day == today then return nil, "already_claimed", "come back tomorrow" end
    purse.coins, purse.day = purse.coins + REWARD, today
    context.store("purse", purse)
    context.push(context.player, "claimed", { coins = purse.coins })
    return { coins = purse.coins }
  end,
}

return routes
