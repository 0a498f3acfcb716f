# Between them, the sources of this project use every field and every listed value.
requires: "0.1"
sources: [scenes, cues, stages, talks, cameras]
exclude: ["**/draft_*"]
assets: [assets]
scripts: ["lua/game.lua"]
lua_rules: ["lua/rules.lua"]
names:
  marks: {well: [3, 0], roof: [1, 4, 1], wreck: null}
  cameras: [photo_mode]
  sounds: [hail, {name: horn}, {files: "assets/sfx/*.ogg"}]
  music: [calm]
  clips: [nod, run, sit]
  effects: [smoke]
  events: [pay, gate_opens]
  styles: [plain]
  scenes: [keep]
  flags: [has_key]
cues:
  lift: {fields: {who: who, over: positive}, holds: over}
  ring: {holds: 0.5}
  note:
    fields: {n: number, f: finite, u: unit, a: angle, flag: flag, text: text, clip: clip, waited: waited,
             target: target, facing: facing, frame: frame, args: args, spare: "text?"}
rules:
  unreachable-node: error
  unused-cast: warning
  yaw-out-of-range: off
  brief-line: {level: warning, least_secs: 0.4}
  eye-below-ground: {level: warning, scene_ground: -1}
  eye-on-target: {level: warning, least_metres: 0.01}
  flashing: {level: warning, per_second: 4}
  reading-speed: {level: warning, per_second: 30, wide_per_second: 12}
  speed-jump: {level: off, ratio: 4, metres_per_second: 5}
  whip-pan: {level: off, degrees_per_second: 400}
overrides:
  - {files: "talks/**", rules: {camera-left-active: off}}
  - {files: [scenes/spellings.yaml, scenes/wide.json], rules: {fov-reset: {level: off}}}
budgets: {"scenes/*": 10, "cues/*": 60}
