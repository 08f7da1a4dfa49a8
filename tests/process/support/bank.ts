import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { writeGame } from "../../e2e/support/own-game.js";

const RULES = `return {
  seats = 2,
  fields = { commands = { wait = {} }, view = {} },
  setup = function() return {} end,
  check = function() end,
  apply = function() end,
  view = function() return {} end,
}`;

const ROUTES = `local routes = {}

local function expect_open(context)
  if context.load("closed", context.everyone) then error("the bank is closed") end
end

function routes.on_enter(context)
  if not context.wallet.add("coins", -30, "buy-in") then return nil, "too_poor", "a seat costs 30" end
  return { chips = 30 }
end

function routes.on_exit(context, exit)
  expect_open(context)
  context.wallet.add("coins", exit.data.chips, "cash-out")
end

routes.jobs = { interest = { every_ms = 200, run = expect_open } }

routes.admin = {
  grant = { args = { coins = "int", card = "string?" }, run = function(context, args)
    if args.coins == 0 then return nil, "nothing", "that is no gift" end
    return { coins = context.wallet.add("coins", args.coins, "gift") }
  end },
  fill = { run = function(context)
    for _ = 1, 800 do context.wallet.add("dust", 1, string.rep("r", 200)) end
    for n = 1, 9 do context.store("big" .. n, string.rep("x", 60000)) end
    context.store("\\255", 1)
    context.store("", 1)
  end },
  crash = { run = function() error("a mistake") end },
  notify = { args = { url = "string" }, run = function(context, args)
    context.request { url = args.url, method = "POST", headers = { Authorization = "hush-header" }, body = "hush-body" }
  end },
}

return routes`;

/** Returns the flags for the game "bank". Its on_exit and its job fail while `everyone` has the record "closed". */
export function bank(t: TestContext): string[] {
  const folder = writeGame(t, "bank", RULES);
  writeFileSync(join(folder, "routes.lua"), ROUTES);
  return ["--games", folder];
}
