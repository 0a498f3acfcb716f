-- What a content test has beside the script API: `test`, `expect`, and the rest of `world`.

---@type fun(name: string)
local declare,
  ---@type fun(): number? The seconds until something happens by itself.
  time_to_next,
  ---@type fun(name: string): boolean
  is_known_flag = ...

local camera, cutscene, dialogue, flags, world = camera, cutscene, dialogue, flags, world

---@type function[]
local cases = {}

---@type cine.Event[]
local history = {}

local is_in_case = false

events.listen(function(event)
  history[#history + 1] = event
end)

function test(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then
    error("a test is written test(\"its name\", function() … end)", 2)
  end
  if is_in_case then
    error("a case cannot be declared inside another", 2)
  end
  declare(name)
  cases[#cases + 1] = body
end

---@param value any
---@param depth? integer
---@return string
local function show(value, depth)
  if type(value) == "string" then
    return '"' .. value .. '"'
  elseif type(value) ~= "table" then
    return type(value) == "function" and "a function" or tostring(value)
  elseif depth == 4 then
    return "{…}"
  end
  local parts = {}
  for key, item in pairs(value) do
    local is_next = key == #parts + 1
    parts[#parts + 1] = (is_next and "" or tostring(key) .. " = ") .. show(item, (depth or 0) + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

-- Whether `actual` has all that `expected` has, with numbers to within `tolerance`.
---@param actual any
---@param expected any
---@param tolerance number
---@return boolean
local function includes(actual, expected, tolerance)
  if type(actual) == "number" and type(expected) == "number" then
    return actual == expected or math.abs(actual - expected) <= tolerance
  elseif type(actual) ~= "table" or type(expected) ~= "table" or actual == expected then
    return actual == expected
  end
  for key, item in pairs(expected) do
    if not includes(actual[key], item, tolerance) then
      return false
    end
  end
  return true
end

-- The sandbox skips this file's stack frames, so the nearest line of the test is blamed.
---@param what string
---@param expected string
---@param actual string
local function fail(what, expected, actual)
  error(what .. "\nexpected: " .. expected .. "\n  actual: " .. actual, 0)
end

---@param actual any
---@param expected any
---@param tolerance number
---@param what string
local function compare(actual, expected, tolerance, what)
  if not (includes(actual, expected, tolerance) and includes(expected, actual, tolerance)) then
    local margin = tolerance > 0 and ", to within " .. tolerance or ""
    fail(what, show(expected) .. margin, show(actual))
  end
end

-- Asking for the state delivers the events that are due.
local function deliver_events()
  dialogue.state()
end

function world.events()
  deliver_events()
  return table.move(history, 1, #history, 1, {})
end

local KINDS = " DialogueStarted DialogueLine DialogueEvent DialogueChoice DialogueChosen DialogueEnded"
  .. " CutsceneStarted CutsceneEvent CutsceneEnded TrackEnded PointOfInterest "

---@param fields table
---@return cine.Event?
local function last_event_with(fields)
  if type(fields) ~= "table" then
    error('an event is described by its fields, such as {event = "vfx"}', 0)
  elseif fields.kind and not KINDS:find(" " .. tostring(fields.kind) .. " ", 1, true) then
    error("there is no kind of event " .. show(fields.kind), 0)
  end
  deliver_events()
  for index = #history, 1, -1 do
    if includes(history[index], fields, 1e-6) then
      return history[index]
    end
  end
end

expect = {}

function expect.equal(actual, expected, what)
  compare(actual, expected, 0, what or "the values differ")
end

function expect.near(actual, expected, tolerance)
  compare(actual, expected, tolerance or 0.001, "the values differ")
end

function expect.line(text, speaker)
  local line = dialogue.line() or cutscene.line() or {}
  compare(line.text, text, 0, line.text and "another line is showing" or "no line is showing")
  if speaker then
    compare(line.speaker, speaker, 0, "someone else is speaking")
  end
end

function expect.options(texts)
  local offered = {}
  for index, option in ipairs(dialogue.options()) do
    offered[index] = option.text
  end
  compare(offered, texts, 0, "other options are on offer")
end

function expect.flag(name, value)
  deliver_events()
  if not is_known_flag(name) then
    error("no dialogue uses a flag `" .. name .. "`, and nothing has set it", 0)
  end
  local read = (value == nil or type(value) == "boolean") and flags.get or flags.value
  compare(read(name), value == nil or value, 0, "the flag `" .. name .. "` differs")
end

function expect.camera(name)
  compare(camera.active(), name, 0, "another camera is active")
end

function expect.event(fields)
  local event = last_event_with(fields)
  if not event then
    local alike = last_event_with({ event = fields.event, kind = fields.kind })
    fail("no such event has happened", show(fields), alike and "the last like it is " .. show(alike) or "none like it")
  end
  return event
end

function expect.no_event(fields)
  local event = last_event_with(fields)
  if event then
    fail("an event has happened that should not have", "none with " .. show(fields), show(event))
  end
end

function world.play(...)
  local route, taken = { ... }, 0
  while dialogue.active() or cutscene.active() do
    local state = dialogue.state()
    if state == "complete" then
      dialogue.advance()
    elseif state == "choosing" and taken == #route then
      return
    elseif state == "choosing" then
      taken = taken + 1
      dialogue.choose(route[taken])
    else
      world.step(time_to_next() or error("nothing can go on: a member of the cast is missing", 0))
    end
  end
  if taken < #route then
    fail("the play ended before its route did", "a choice with " .. show(route[taken + 1]), "no more choices")
  end
end

---@param number integer The case to run; 0 only lets the handlers receive the events that are due.
return function(number)
  is_in_case = true
  if number > 0 then
    cases[number]()
  end
  deliver_events()
end
