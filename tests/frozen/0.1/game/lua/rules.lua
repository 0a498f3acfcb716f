-- Two of these are off except in house.yaml. The messages of the first hold all that a rule can see, as JSON.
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

local lists = { "cues", "nodes", "lines", "cast", "tracks", "cameras" }

-- A copy that has only the lengths of these lists, as a message is cut short if it is long.
local function without(item, names)
  local copy = {}
  for key, value in pairs(item) do
    copy[key] = value
  end
  for _, name in ipairs(names) do
    copy[name] = item[name] and #item[name]
  end
  return copy
end

rule({
  name = "house-view",
  level = "off",
  check = function(asset, report)
    report(asset, json(without(asset, lists)))
    for _, list in ipairs(lists) do
      for _, item in ipairs(asset[list]) do
        report(item, json({ [list] = without(item, { "cues" }) }))
      end
    end
  end,
})

rule({
  name = "house-places",
  level = "off",
  summary = "Reports on an option and on a key",
  explanation = "Each kind of item has a place.",
  check = function(asset, report)
    for _, node in ipairs(asset.nodes) do
      if node.options[1] then
        report(node.options[1], "an option", { help = "some help", related = asset.cast[1], note = "a note" })
      end
    end
    if asset.tracks[1] then
      report(asset.tracks[1].keys[1], "a key")
    end
  end,
})

rule({
  name = "house-read-only",
  level = "error",
  check = function(asset, report)
    if pcall(function() asset.id = "other" end) then
      report(asset, "a rule has changed its asset")
    end
  end,
})
