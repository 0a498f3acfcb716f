rule({
  name = "house-tags",
  level = "warning",
  check = function(asset, report)
    for _, line in ipairs(asset.lines) do
      if asset.id == "talks/mill" and line.tags and line.tags[1] then
        report(line, ("%s has %d characters and the tag %s"):format(line.text, line.length, line.tags[1]))
      end
    end
  end,
})
