local FERRY = "dialogue/ferry.ron"

-- These cases run without the game's script, so they stand in for the function that the dialogue calls.
function write_journal() end

test("her sister's story wins Osk over", function()
  dialogue.start(FERRY)
  world.play("Tell him about your sister", "Ask him straight out")
  expect.flag("goodwill", 2)
  expect.event({ event = "event", name = "board_ferry" })
end)

test("the lantern alone is not enough", function()
  flags.set("has_lantern", true)
  dialogue.start(FERRY, "back_again")
  world.play("Offer to hold the lantern")
  expect.options({ "Tell him about your sister", "Reach for your purse", "Ask him straight out" })
  world.play("Ask him straight out")
  expect.event({ event = "line", node = "no" })
  expect.no_event({ name = "board_ferry" })
end)

test("a coin does what goodwill does not", function()
  dialogue.start(FERRY)
  world.play()
  dialogue.choose("Reach for your purse")
  dialogue.answer({ paid = true })
  dialogue.choose("Ask him straight out")
  expect.line("Sit low, and bail when I say.", "Osk")
  expect.flag("goodwill", -1)
end)

test("the camera follows Osk's finger, and comes back", function()
  world.walks("instant")
  dialogue.start(FERRY)
  world.step(2.5)
  expect.camera("horizon")
  world.play(4)
  expect.camera("shoulder")
end)

test("the net loft has a camera of its own", function()
  world.place("Wren", { -10, 0, 9 })
  world.step(2)
  expect.camera("net_loft")
  expect.near(camera.pose().position, { -12, 4, 12 })
end)
