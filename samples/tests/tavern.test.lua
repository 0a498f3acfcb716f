local TAVERN = "story/Tavern.yarnproject"

test("Ylva greets a new face once, and then varies her greeting", function()
  dialogue.start(TAVERN)
  expect.line("A new face. Shut the door, would you?", "Ylva")
  world.play("Tea, please.")
  expect.event({ event = "line", text = "One tea. You have 12 coins left." })

  dialogue.start(TAVERN)
  world.play("Ale, and here is a coin.")
  expect.event({ event = "line", text = "Still raining out there?" })
  expect.flag("coins", 11)

  dialogue.start(TAVERN)
  expect.line("What will it be?")
  world.play("Has anyone seen the ferry?")
  expect.event({ event = "sound", cue = "thunder" })
end)
