rule({
  name = "distinct-shot-names",
  level = "error",
  summary = "Two shots of one cutscene share a name",
  explanation = "Review notes and the game's log refer to a shot by its name alone.",
  check = function(asset, report)
    local first_named = {}
    for _, cue in ipairs(asset.cues) do
      if cue.kind == "shot" and cue.name then
        if first_named[cue.name] then
          report(cue, "an earlier shot is also named `" .. cue.name .. "`", {
            help = "name it for what it shows",
            related = first_named[cue.name],
            note = "this is the earlier one",
          })
        end
        first_named[cue.name] = first_named[cue.name] or cue
      end
    end
  end,
})

rule({
  name = "named-nodes",
  summary = "A dialogue's node has a number for its id",
  explanation = "A saved game finds its place by the node's id, and numbers get shuffled in edits.",
  check = function(asset, report)
    for _, node in ipairs(asset.nodes) do
      if tonumber(node.id) then
        report(node, "this node is only numbered", { help = "give it a name" })
      end
    end
  end,
})
