-- Prints the events that are new, with their fields, and answers the game's functions.
local new = { set = true, command = true, call = true, ["return"] = true }

function on_event(event)
  if new[event.event] then
    local row = '{"kind": "%s", "event": "%s", "asset": "%s", "callee": "%s", "flag": "%s", "value": "%s"}'
    print(row:format(event.kind, event.event, event.asset, event.callee, event.flag, event.value))
    if event.args then
      print(event.name, table.unpack(event.args))
    end
  end
end

function _G.carries(item, count)
  return item == "grain" and count == 2
end

function remember() end

_G.town = "Aldby"
