-- Who wins what. A claim has a `stake`, and also a `score` unless its player has folded or left.
local pots = {}

local function best_claims(claims, level)
  local best = {}
  for index, claim in ipairs(claims) do
    if claim.score and claim.stake >= level then
      if best[1] and claim.score > claims[best[1]].score then best = {} end
      if not best[1] or claim.score == claims[best[1]].score then table.insert(best, index) end
    end
  end
  return best
end

-- Returns the chips for each claim. Odd chips go to the earliest claims, so list them from the left of the button.
function pots.divide(claims)
  local won, levels = {}, {}
  for index, claim in ipairs(claims) do
    won[index] = 0
    if claim.score then table.insert(levels, claim.stake) end
  end
  table.sort(levels)

  local paid = 0
  for _, level in ipairs(levels) do
    -- The last pot takes all that is left, because a leaver may have staked more than anyone who stayed.
    local cap = level == levels[#levels] and math.maxinteger or level
    local pot = -paid
    for _, claim in ipairs(claims) do pot = pot + math.min(claim.stake, cap) end
    paid = paid + pot

    local winners = best_claims(claims, level)
    for place, index in ipairs(winners) do
      won[index] = won[index] + pot // #winners + (place <= pot % #winners and 1 or 0)
    end
  end
  return won
end

return pots
