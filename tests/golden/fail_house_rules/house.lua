rule({
  name = "no-shouting",
  check = function(asset, report)
    for _, line in ipairs(asset.lines) do
      if line.text:find("%u%u%u") then
        report(line, "this line shouts", { help = "leave that to the actor" })
      end
    end
  end,
})

rule({
  name = "short-ids",
  check = function(asset)
    return #asset.idd
  end,
})
