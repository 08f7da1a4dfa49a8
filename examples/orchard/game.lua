-- A small world. Players walk through an orchard and pick apples, which their characters keep.
local Vector = require "vector"

local TICK_RATE, SIZE, SPEED, REACH, TREES, RIPEN_TICKS = 20, 200, 0.5, 2, 60, 200

---@type parlor.Game
local game = { tick_rate = TICK_RATE, sight = 40, seats = 100 }

game.fields = {
  types = { Kind = { "player", "tree", "ripe_tree" }, Hat = { "straw", "felt" } },
  control = { x = "-1..1", y = "-1..1" },
  creation = { hat = "Hat" },
  character = { hat = "Hat", apples = "int" },
  entity = { kind = "Kind", x = "float(0.01)", y = "float(0.01)", name = "string?", hat = "Hat?" },
  view = { you = "int", apples = "int" },
}

function game.setup()
  local trees = {}
  for id = 1, TREES do
    trees[id] = { at = Vector.new(math.random() * SIZE, math.random() * SIZE), ripe_at = 0 }
  end
  return { trees = trees, players = {}, last_id = TREES }
end

function game.create(creation)
  return { hat = creation.hat, apples = 0 }
end

function game.enter(state, seat, name, character)
  state.last_id = state.last_id + 1
  local at = Vector.new(SIZE / 2, SIZE / 2) + Vector.from_angle(math.random() * 2 * math.pi) * 5
  state.players[seat] = { id = state.last_id, name = name, hat = character.hat, apples = character.apples, at = at }
end

function game.character(state, seat)
  local player = state.players[seat]
  return { hat = player.hat, apples = player.apples }
end

function game.on_seat(state, seat, change)
  if change == "left" then state.players[seat] = nil end
end

function game.steer(state, seat, control)
  local player = state.players[seat]
  player.at = (player.at + Vector.new(control.x, control.y):normalized() * SPEED):clamped(0, SIZE)
  for _, tree in ipairs(state.trees) do
    if not tree.ripe_at and tree.at:distance(player.at) <= REACH then
      tree.ripe_at, player.apples = room.tick() + RIPEN_TICKS, player.apples + 1
    end
  end
end

function game.tick(state)
  for _, tree in ipairs(state.trees) do
    if tree.ripe_at and tree.ripe_at <= room.tick() then tree.ripe_at = nil end
  end
end

function game.show(state, scene)
  for id, tree in ipairs(state.trees) do
    local x, y = tree.at.x, tree.at.y
    scene.show(id, x, y, { kind = tree.ripe_at and "tree" or "ripe_tree", x = x, y = y })
  end
  for seat, player in pairs(state.players) do
    local x, y = player.at.x, player.at.y
    scene.show(player.id, x, y, { kind = "player", x = x, y = y, name = player.name, hat = player.hat })
    scene.look(seat, x, y)
  end
end

function game.view(state, seat)
  local player = state.players[seat]
  return { you = player and player.id or 0, apples = player and player.apples or 0 }
end

return game
