-- What a poker hand is worth. A card is a rank and a suit, as in "As" or "Td".
local RANKS, SUITS = "23456789TJQKA", "cdhs"
local ACE = 14

-- A kind needs groups of equal ranks. One without groups needs five ranks in a row.
local KINDS = {
  { name = "high card", groups = { 1, 1, 1, 1, 1 } },
  { name = "pair", groups = { 2, 1, 1, 1 } },
  { name = "two pair", groups = { 2, 2, 1 } },
  { name = "three of a kind", groups = { 3, 1, 1 } },
  { name = "straight" },
  { name = "flush", groups = { 1, 1, 1, 1, 1 }, suited = true },
  { name = "full house", groups = { 3, 2 } },
  { name = "four of a kind", groups = { 4, 1 } },
  { name = "straight flush", suited = true },
}

local hands = {}

function hands.shuffled_deck()
  local deck = {}
  for rank in RANKS:gmatch(".") do
    for suit in SUITS:gmatch(".") do table.insert(deck, rank .. suit) end
  end
  table.shuffle(deck)
  return deck
end

-- Counts the cards of each rank, among those whose suit fits the pattern.
local function count_ranks(cards, suit)
  local counts = {}
  for rank = 2, ACE do counts[rank] = 0 end
  for rank in cards:gmatch("(%w)" .. suit) do
    local value = RANKS:find(rank) + 1
    counts[value] = counts[value] + 1
  end
  counts[1] = counts[ACE] -- An ace can also begin a straight.
  return counts
end

local function best_straight(counts)
  local run = 0
  for rank = ACE, 1, -1 do
    run = counts[rank] > 0 and run + 1 or 0
    if run == 5 then return { rank + 4 } end
  end
end

local function best_groups(counts, groups)
  local ranks, used = {}, {}
  for _, size in ipairs(groups) do
    local rank = ACE
    while rank > 1 and (used[rank] or counts[rank] < size) do rank = rank - 1 end
    if rank == 1 then return nil end
    used[rank] = true
    table.insert(ranks, rank)
  end
  return ranks
end

-- Returns a score for the best five of these cards, and the name of their kind. A higher score wins.
function hands.score(own, board)
  local cards = table.concat(own) .. table.concat(board)
  for place = #KINDS, 1, -1 do
    local kind = KINDS[place]
    for _, suit in ipairs(kind.suited and { "c", "d", "h", "s" } or { "[cdhs]" }) do
      local counts = count_ranks(cards, suit)
      local ranks
      if kind.groups then ranks = best_groups(counts, kind.groups) else ranks = best_straight(counts) end
      if ranks then
        local score = place
        for index = 1, 5 do score = score * 16 + (ranks[index] or 0) end
        return score, kind.name
      end
    end
  end
end

return hands
