test("passes", function()
  print("printed")
end)

test("fails", function()
  expect.equal(1, 2)
end)
