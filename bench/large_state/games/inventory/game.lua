-- A turn game whose state is a list of items, of 41 bytes each. A command changes one, and the view shows that one.
local game = { seats = 1 }

game.fields = {
  options = { items = "1..5000 = 5000" },
  commands = { upgrade = { item = "int" } },
  view = { upgrades = "int", level = "int" },
}

function game.setup(options)
  local items = {}
  for id = 1, options.items do
    items[id] = { id = id, kind = "sword", owner = 1, level = 1, price = 1000 }
  end
  return { items = items, upgrades = 0, last = 1 }
end

function game.check(state, seat, command, args)
  if not state.items[args.item] then return "no_such_item", "There is no such item." end
end

function game.apply(state, seat, command, args)
  local item = state.items[args.item]
  item.level = item.level + 1
  state.upgrades, state.last = state.upgrades + 1, args.item
end

function game.view(state)
  return { upgrades = state.upgrades, level = state.items[state.last].level }
end

return game
