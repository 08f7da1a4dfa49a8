---@type parlor.Routes
local routes = { calls = {} }

routes.tables = { "CREATE TABLE notes (player VARCHAR(32), written BIGINT, words VARCHAR(200))" }

routes.calls.add = {
  args = { words = "string" },
  result = { total = "int" },
  run = function(context, args)
    if #args.words > 200 then return nil, "too_long", "a note has at most 200 bytes" end
    context.sql("INSERT INTO notes VALUES (?, ?, ?)", context.player, context.now, args.words)
    local rows = context.sql("SELECT COUNT(*) AS total FROM notes WHERE player = ?", context.player)
    return { total = rows[1].total }
  end,
}

return routes
