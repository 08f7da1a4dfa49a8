-- A class like any other in Lua. Its objects may be kept in the state, and come back with it after a restart.
local Vector = {}
Vector.__index = Vector

function Vector.new(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.from_angle(angle) return Vector.new(math.cos(angle), math.sin(angle)) end

function Vector.__add(one, other) return Vector.new(one.x + other.x, one.y + other.y) end
function Vector.__mul(vector, factor) return Vector.new(vector.x * factor, vector.y * factor) end

function Vector:distance(other) return math.sqrt((self.x - other.x) ^ 2 + (self.y - other.y) ^ 2) end

-- Dividing by a length of 0 would give NaN, which the state cannot hold.
function Vector:normalized()
  local length = math.sqrt(self.x ^ 2 + self.y ^ 2)
  return self * (length > 0 and 1 / length or 0)
end

function Vector:clamped(least, most)
  return Vector.new(math.max(least, math.min(self.x, most)), math.max(least, math.min(self.y, most)))
end

return Vector
