-- Gives the director one order for each play of a silent line, so that the frames show what each does.
local steps = {
  function() camera.release("plan", { secs = 0 }) end,
  function() camera.look(20, -10) end,
  function() camera.add_trauma(0.5) end,
  function() camera.add_recoil(5, 2) end,
  function() camera.impulse("Shake", { strength = 1, position = { 0, 0, 0 }, radius = 20 }) end,
  function() camera.impulse("Recoil", { pitch = 4, yaw = -3 }) end,
  function() camera.impulse("Landing", { strength = 9 }) end,
  function() camera.set_zoomed(true) end,
  function() camera.set_lean(-0.5) end,
  function() camera.set_modifier_weight("scope", 0.25) end,
  function() camera.set_modifier_enabled("quake", false) end,
  function() camera.look_at("statue") end,
  function() camera.activate("tower", { blend = "Linear", secs = 2 }) end,
  function() camera.activate("mast", { blend = "EaseIn", secs = 2 }) end,
  function() camera.activate("eyes", { blend = "EaseOut", secs = 2 }) end,
  function() camera.activate("crane", { blend = "EaseInOut", secs = 2 }) end,
  function() camera.activate("map", { blend = { 0.25, 0, 0.5, 1 }, secs = 2, priority = 60, duration = 5 }) end,
}

events.listen(function(event)
  if event.kind == "DialogueLine" then
    table.remove(steps, 1)()
  elseif event.kind == "DialogueEnded" and steps[1] then
    dialogue.start("talks/beat.json")
  end
end)

dialogue.start("talks/beat.json")
