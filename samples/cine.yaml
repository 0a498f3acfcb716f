# The Last Ferry: a small game about getting across a sound before the storm does.
requires: "0.1"
sources: [scenes, cutscenes, dialogue, story, cameras, jetty.scene.json]
assets: [assets]
scripts: ["game/*.lua"]
lua_rules: [rules/house.lua]

names:
  marks:
    wreck: null # It drifts, so the game places it.
  sounds: [bell, gull, hull_knock, thunder, osk_hail]
  music: [harbour, crossing]
  clips: [amble, cast_off, nod, point, shrug, shiver]
  effects: [spray, lantern_flare]
  events: [open_purse, board_ferry, storm_breaks]
  styles: [driftwood]
  scenes: [open_water]
  flags: [has_lantern, met_osk, goodwill, paid]

cues:
  lower_ramp: {fields: {who: who, over: positive}, holds: over}

rules:
  unproved: error
  unreachable-node: error
  named-nodes: error
  missing-voice: off # Only the first line has been recorded so far.
  reading-speed: {per_second: 17}

overrides:
  - files: cutscenes/storm.*
    rules:
      reading-speed: {per_second: 20} # Shouted lines are read faster.

budgets:
  "scenes/*": 15
  "cutscenes/*": 45
  "dialogue/ferry.ron": 90

variables:
  coins: {start: 12, min: 0, max: 99}
  oil_price: {start: 5, min: 3, max: 5}
  flasks: {start: 0, min: 0, max: 3}
  marit: {start: brisk, one_of: [brisk, kindly]}
  traveller: {start: Wren, owner: game} # The player may choose another name.

goals:
  buy_oil: flasks > 0 # The check fails if a player could ever be unable to.

functions:
  carries: {takes: [text], gives: bool}

markup: true

screen: {aspects: ["16:9", "4:3"], bars: 2.39}

language: en
translations:
  de: {strings: loc/de.po}
voice: "assets/voice/{language}/{key}.opus"
