-- Where hold'em's chips come from, and where they go.
local WELCOME_CHIPS, HOUSE_CHIPS, BOT_BUY_IN = 2000, 100000, 1000

---@type parlor.Routes
local routes = { calls = {}, admin = {}, replies = {}, jobs = {} }

-- Anyone can make many guests, so give this only to accounts if your chips are worth money.
local function welcome(context, owner, chips)
  if context.load("holdem.welcomed", owner) then return end
  context.store("holdem.welcomed", true, owner)
  context.wallet.add("chips", chips, "welcome", owner)
end

routes.on_enter = {
  args = { buy_in = "100..10000 = 1000" },
  run = function(context, entry)
    local chips = entry.args.buy_in
    -- A bot pays from the house wallet, which is that of `everyone`, so no player may choose its buy-in.
    if context.bot then
      chips = BOT_BUY_IN
      welcome(context, context.everyone, HOUSE_CHIPS)
    else
      welcome(context, context.player, WELCOME_CHIPS)
    end
    if not context.wallet.add("chips", -chips, "buy-in") then
      return nil, "not_enough_chips", "the wallet has too few chips for that buy-in"
    end
    return { chips = chips }
  end,
}

function routes.on_exit(context, exit)
  context.wallet.add("chips", exit.data.chips, "cash-out")
end

-- The shop calls this when a player has paid, with the payment's id as the call's key.
routes.admin.top_up = {
  args = { payment = "string", chips = "1..1000000" },
  result = { balance = "long" },
  run = function(context, args)
    local balance = context.wallet.add("chips", args.chips, "top-up")
    context.request {
      url = context.secret("shop_url") .. "/deliveries",
      headers = { Authorization = "Bearer " .. context.secret("shop_key") },
      json = { payment = args.payment, player = context.player },
      on_reply = "delivered",
      data = { payment = args.payment },
    }
    return { balance = balance }
  end,
}

function routes.replies.delivered(context, reply)
  if reply.status ~= 200 or type(reply.json) ~= "table" then
    return print("the shop gave no receipt for", reply.data.payment, reply.status, reply.error)
  end
  local receipt = { payment = reply.data.payment, number = tostring(reply.json.receipt) }
  context.store("holdem.receipt", receipt)
  context.push(context.player, "receipt", receipt)
end

routes.calls.last_receipt = {
  result = { payment = "string?", number = "string?" },
  run = function(context) return context.load("holdem.receipt") or {} end,
}

routes.jobs.refill_house = {
  cron = "0 4 * * *",
  run = function(context)
    local missing = HOUSE_CHIPS - context.wallet.get("chips", context.everyone)
    if missing > 0 then context.wallet.add("chips", missing, "refill", context.everyone) end
  end,
}

return routes
