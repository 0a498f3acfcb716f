-- The sandbox's guards that are best written in Lua, where its limits see every step.

---@type fun(): boolean
local is_halted = ...

local error, getmetatable, next, pcall, rawget, type = error, getmetatable, next, pcall, rawget, type
local plain_xpcall, plain_pairs, plain_sort, move = xpcall, pairs, table.sort, table.move

local plain_randomseed = math.randomseed

---@param seed? integer Without one, Lua would take the clock.
function math.randomseed(seed, ...)
  return plain_randomseed(seed or 0, ...)
end

math.randomseed()

-- The error that halts a script comes from the hook, and Lua calls no hook until a protected call
-- has caught it. So no message handler may run before then.
---@param body function
---@param handler function
function xpcall(body, handler, ...)
  if type(handler) ~= "function" then
    error("bad argument #2 to 'xpcall' (function expected)", 2)
  end
  return plain_xpcall(body, function(message)
    if is_halted() then
      return message
    end
    return handler(message)
  end, ...)
end

---@param succeeded boolean
local function rethrow(succeeded, ...)
  if not succeeded then
    error((...), 0)
  end
  return ...
end

-- A coroutine catches its own errors. After an error from the hook, it would otherwise close its
-- variables with the hook still off.
for _, name in ipairs({ "create", "wrap" }) do
  local make = coroutine[name]
  coroutine[name] = function(body)
    if type(body) ~= "function" then
      error("bad argument #1 to '" .. name .. "' (function expected)", 2)
    end
    return make(function(...)
      return rethrow(pcall(body, ...))
    end)
  end
end

-- Sorts numbers, then strings, and leaves other keys last. Lua's own order differs between runs.
---@param subject table
---@return any[]
local function ordered_keys(subject)
  local numbers, strings, others = {}, {}, {}
  for key in next, subject do
    local kind = type(key)
    local keys = kind == "number" and numbers or kind == "string" and strings or others
    keys[#keys + 1] = key
  end
  plain_sort(numbers)
  plain_sort(strings)
  move(strings, 1, #strings, #numbers + 1, numbers)
  return move(others, 1, #others, #numbers + 1, numbers)
end

---@param subject table
function pairs(subject)
  if type(subject) ~= "table" then
    error("bad argument #1 to 'pairs' (table expected, got " .. type(subject) .. ")", 2)
  end
  local meta = getmetatable(subject)
  if meta ~= nil and (type(meta) ~= "table" or rawget(meta, "__pairs")) then
    return plain_pairs(subject)
  end
  local keys, reached = ordered_keys(subject), 0
  return function()
    while reached < #keys do
      reached = reached + 1
      local value = rawget(subject, keys[reached])
      if value ~= nil then
        return keys[reached], value
      end
    end
  end
end

-- The order of each traversal that is under way, with the place of each key in it.
local orders = setmetatable({}, { __mode = "k" })

---@param subject table
---@param after any
function _G.next(subject, after)
  if type(subject) ~= "table" then
    error("bad argument #1 to 'next' (table expected, got " .. type(subject) .. ")", 2)
  end
  local order = orders[subject]
  if after == nil or not (order and order.places[after]) then
    order = { keys = ordered_keys(subject), places = {} }
    for place = 1, #order.keys do
      order.places[order.keys[place]] = place
    end
    orders[subject] = order
  end
  local first = after == nil and 0 or order.places[after] or error("invalid key to 'next'", 2)
  for place = first + 1, #order.keys do
    local value = rawget(subject, order.keys[place])
    if value ~= nil then
      return order.keys[place], value
    end
  end
  return nil
end

---@param from any[]
---@param into any[]
---@param first integer
---@param middle integer The first of the second run.
---@param last integer
---@param before? fun(left: any, right: any): boolean
local function merge(from, into, first, middle, last, before)
  local left, right = first, middle
  for place = first, last do
    local takes_right = right <= last
    if takes_right and left < middle then
      if before then
        takes_right = before(from[right], from[left])
      else
        takes_right = from[right] < from[left]
      end
    end
    if takes_right then
      into[place], right = from[right], right + 1
    else
      into[place], left = from[left], left + 1
    end
  end
end

-- A stable merge sort. Lua's own picks pivots by the clock.
---@param list any[]
---@param before? fun(left: any, right: any): boolean
function table.sort(list, before)
  if type(list) ~= "table" then
    error("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")", 2)
  end
  local count, width = #list, 1
  local from, into = move(list, 1, count, 1, {}), {}
  while width < count do
    for first = 1, count, 2 * width do
      local last = first + 2 * width - 1
      merge(from, into, first, first + width, last < count and last or count, before)
    end
    from, into, width = into, from, 2 * width
  end
  move(from, 1, count, 1, list)
end
