-- A tick game whose view has every kind of field that Lua can declare, and changes them all the time.
-- The tests reload it as version 2, which adds fields and a choice, and changes a precision.
local VERSION = 1

local game = { tick_rate = 60, seats = 1 }

game.fields = {
  types = {
    Mood = VERSION == 1 and { "calm", "angry" } or { "asleep", "calm", "angry" },
    Bee = {
      x = VERSION == 1 and "float(0.01)" or "float(0.001)",
      speed = "float",
      mood = "Mood",
      target = "int?",
      age = VERSION == 2 and "int" or nil,
    },
  },
  control = { push = "-1..1" },
  commands = { feed = { honey = "int" } },
  view = {
    bees = "Bee[]",
    queen = "Bee?",
    cells = "int?[]",
    honey = "long",
    is_day = "bool",
    name = "string",
    retired = VERSION == 1 and "int" or nil,
    air = VERSION == 2 and "float(0.1)[]" or nil,
  },
}

local function bee(step, index)
  local moods = VERSION == 1 and { "calm", "angry" } or { "asleep", "calm", "angry" }
  return {
    x = 100 * math.sin(step / 20 + index),
    speed = step / 7 + index,
    mood = moods[(step // 5 + index) % #moods + 1],
    target = (step + index) % 6 < 4 and step or nil,
    age = VERSION == 2 and step or nil,
  }
end

function game.setup()
  return { step = 0, honey = 0 }
end

function game.upgrade() end

function game.steer() end

function game.tick(state)
  state.step, state.honey = state.step + 1, state.honey + 3000000000
end

function game.apply(state, _, _, args)
  state.honey = state.honey + args.honey
end

function game.view(state)
  local step, bees = state.step, {}
  for index = 1, step // 3 % 5 do bees[index] = bee(step, index) end
  return {
    bees = bees,
    queen = step % 8 < 5 and bee(step, 0) or nil,
    cells = { step, step % 4 < 2 and -step, 7 },
    honey = state.honey,
    is_day = step % 10 < 5,
    name = "hive " .. VERSION,
    retired = VERSION == 1 and step or nil,
    air = VERSION == 2 and { step / 10 } or nil,
  }
end

return game
