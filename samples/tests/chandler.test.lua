local STALL = "dialogue/chandler.yaml"

test("Marit lowers her price for the keeper's sister, and remembers it", function()
  flags.set("traveller", "Ada")
  dialogue.start(STALL)
  world.play("Tell her about the dark light", "Buy oil for 3")
  expect.event({ event = "line", text = "Your 1st flask, and no lamp to burn it in." })
  expect.flag("coins", 9)

  dialogue.start(STALL)
  expect.line("Still ashore, Ada?", "Marit")
  world.play()
  expect.options({ "Ask where the ferry lies", "Buy oil for 3", "Leave" })
  world.play("Leave")
  expect.event({ event = "line", text = "That cloud is growing." })
end)

test("a lantern is filled on the spot", function()
  -- The game answers this function; here a global stands in for it.
  carries = function(item)
    return item == "lantern"
  end
  dialogue.start(STALL)
  world.play("Buy oil for 5")
  expect.event({ event = "line", node = "filled" })
end)

test("she shows the harbour even to one who cannot pay", function()
  flags.set("coins", 4)
  dialogue.start(STALL)
  world.play("Ask where the ferry lies")
  expect.event({ event = "call", callee = "harbour" })
  expect.options({ "Tell her about the dark light", "Leave" })
end)
