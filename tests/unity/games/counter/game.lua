-- A tick game whose view and events tell their tick. All of the view's `noise` changes on each tick, and a command sets
-- its length, so that a tick can be made to need one datagram, several, or more than are allowed.
local game = { tick_rate = 60, seats = 1 }

game.fields = {
  control = { push = "int" },
  commands = { resize = { length = "0..5000" } },
  events = { counted = { step = "int" } },
  view = { step = "int", noise = "int[]" },
}

function game.setup()
  return { step = 0, length = 0 }
end

function game.steer() end

function game.tick(state)
  state.step = state.step + 1
  if state.step % 7 == 0 then room.emit("counted", { step = state.step }) end
end

function game.apply(state, _, _, args)
  state.length = args.length
end

function game.view(state)
  local noise = {}
  for index = 1, state.length do noise[index] = 2000000 * index % 1000000007 + state.step end
  return { step = state.step, noise = noise }
end

return game
