-- The game's side of the evening. Try it with: cine play --script samples/game/ferry.lua

---@type string[]
journal = {}

-- A `Script` action of dialogue/ferry.ron calls this.
---@param entry string
function write_journal(entry)
  journal[#journal + 1] = entry
  print("Journal: " .. entry)
end

local may_board = false

---@param event cine.Event
function on_event(event)
  if event.kind == "DialogueEvent" and event.name == "board_ferry" then
    may_board = true
  elseif event.kind == "DialogueEnded" and event.asset == "dialogue/ferry" and may_board then
    cutscene.start("cutscenes/boarding.json")
  elseif event.kind == "CutsceneEnded" then
    camera.add_trauma(0.3)
    dialogue.start("dialogue/crossing.yaml")
  end
end

dialogue.start("dialogue/ferry.ron", flags.get("met_osk") and "back_again" or nil)
