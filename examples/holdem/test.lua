local hands = require "hands"

---@type parlor.Test
local test = { options = { hands = 4 }, secrets = { shop_url = "https://shop.example" } }

-- The first gift is given here, because on_enter would make new chips with it.
function test.prepare(context)
  context.store("holdem.welcomed", true, context.bot and context.everyone or context.player)
  context.wallet.add("chips", 100000)
end

-- With this, the test fails if any input or hook makes or destroys a chip.
function test.worth(data) return { chips = data.chips } end

function test.answer(request) return { status = 200, json = { receipt = "for " .. request.json.payment } } end

function test.propose(view)
  local limits = view.raise or { least = 0, most = 0 }
  local choice = math.random(10)
  if choice == 1 then return "fold", {} end
  if choice == 2 then return "raise", { to = limits.most } end
  if choice <= 4 then return "raise", { to = limits.least + math.random(-1, 20) } end
  return "call", {}
end

function test.reshuffle(state, seat)
  state.deck = hands.shuffled_deck()
  for other, player in ipairs(state.players) do
    if player and player.cards and other ~= seat and not player.shown then
      player.cards = { table.remove(state.deck), table.remove(state.deck) }
    end
  end
end

return test
