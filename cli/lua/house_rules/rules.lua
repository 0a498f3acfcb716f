-- Gives house rules their `rule` function, and runs them on a view that they cannot change.

---@type fun(name: string, level: string, summary: string, explanation: string)
local declare,
  ---@type fun(place: userdata?, message: string, help: string?, other: userdata?, note: string?)
  add_finding = ...

local error, ipairs, pairs, setmetatable, type = error, ipairs, pairs, setmetatable, type

---@type table<string, function>
local checks = {}

---@param given table
---@param types table<string, string> The type of each field that is allowed.
---@param what string
---@return string? fault
local function fault_in(given, types, what)
  if type(given) ~= "table" then
    return what .. " must be a table"
  end
  for name, value in pairs(given) do
    if not types[name] then
      local known = {}
      for each in pairs(types) do
        known[#known + 1] = each
      end
      return what .. " has no field `" .. tostring(name) .. "`; it may have `" .. table.concat(known, "`, `") .. "`"
    elseif type(value) ~= types[name] then
      return "`" .. name .. "` must be a " .. types[name]
    end
  end
end

local RULE_FIELDS = {
  name = "string",
  level = "string",
  summary = "string",
  explanation = "string",
  check = "function",
}

function rule(definition)
  local fault = fault_in(definition, RULE_FIELDS, "a rule")
  if fault or not (definition.name and definition.check) then
    error(fault or "a rule needs a `name` and a `check`", 2)
  end
  local summary = definition.summary or "A house rule"
  declare(definition.name, definition.level or "warning", summary, definition.explanation or "")
  checks[definition.name] = definition.check
end

local function refuse_change()
  error("a rule cannot change the asset", 2)
end

-- The table behind each view.
---@type table<table, table>
local originals = {}

local plain_next = next

-- A view has no keys of its own, so the plain `next` would find it empty.
function next(subject, after)
  if not originals[subject] then
    return plain_next(subject, after)
  end
  local key = plain_next(originals[subject], after)
  return key, key and subject[key]
end

---@return fun(value: any): any
local function viewer()
  local views = {}
  local function view_of(value)
    if type(value) ~= "table" then
      return value
    elseif views[value] then
      return views[value]
    end
    local view = setmetatable({}, {
      __index = function(_, key)
        return view_of(value[key])
      end,
      __len = function()
        return #value
      end,
      __pairs = function()
        local advance = pairs(value)
        return function()
          local key, item = advance()
          return key, view_of(item)
        end
      end,
      __newindex = refuse_change,
      __metatable = "read-only",
    })
    views[value], originals[view] = view, value
    return view
  end
  return view_of
end

---@param asset table
local function gather_cues(asset)
  asset.cues = {}
  for _, node in ipairs(asset.nodes) do
    for _, cue in ipairs(node.cues) do
      cue.node = node.id
      asset.cues[#asset.cues + 1] = cue
    end
  end
end

local EXTRA_FIELDS = { help = "string", related = "table", note = "string" }

---@param name string
---@param asset table
---@param places table<table, userdata>
return function(name, asset, places)
  if not asset.cues then
    gather_cues(asset)
  end
  local function report(subject, message, extra)
    extra = extra or {}
    local place, other = places[originals[subject]], nil
    local fault = fault_in(extra, EXTRA_FIELDS, "what follows a finding's message")
    if not place and originals[subject] ~= asset then
      fault = "report on the asset, or on one of its cues, nodes, options, lines, cast, tracks, keys or cameras"
    elseif type(message) ~= "string" then
      fault = "a finding needs a message"
    end
    if fault then
      error(fault, 2)
    end
    if extra.related then
      other = places[originals[extra.related]]
    end
    add_finding(place, message, extra.help, other, extra.note)
  end
  checks[name](viewer()(asset), report)
end
