-- A game's script, which plays the cue sheet after the dialogue and prints each event as a row of JSON.
function remember(what)
  flags.set("remembered_" .. what, true)
end

local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('["\\]', "\\%0") .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = (value[1] == nil and json(key) .. ":" or "") .. json(item)
  end
  return (value[1] == nil and "{%s}" or "[%s]"):format(table.concat(parts, ","))
end

local following = { gate = "cues/yard.json", yard = "scenes/parade.yaml" }

function on_event(event)
  print(json(event))
  if event.kind:find("Ended$") and following[event.asset] then
    cutscene.start(following[event.asset])
  end
end

dialogue.start("talks/gate.ron")
