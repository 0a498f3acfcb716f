test("passes", function()
  expect.equal(world.time(), 0)
end)
