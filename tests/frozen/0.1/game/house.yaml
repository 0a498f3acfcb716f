# The same sources, with the house rules turned on.
sources: [scenes, cues, stages, talks, cameras]
exclude: ["**/draft_*"]
lua_rules: [lua/rules.lua]
names: {marks: {well: [3, 0], roof: [1, 4, 1]}}
cues:
  lift: {fields: {who: who, over: positive}, holds: over}
  ring: {holds: 0.5}
  note:
    fields: {n: number, f: finite, u: unit, a: angle, flag: flag, text: text, clip: clip, waited: waited,
             target: target, facing: facing, frame: frame, args: args}
rules: {house-view: warning, house-places: warning}
