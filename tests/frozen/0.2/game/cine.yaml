# This project uses each field and listed value that 0.1 lacks.
requires: {cine: "0.1"}
sources: [talks, cues, scenes, cameras, inn/inn.yarnproject]
scripts: [lua/game.lua]
lua_rules: [lua/rules.lua]
markup: true
rich_text: true
variables:
  met: false
  price: 7
  coins: {start: 20, min: 0, max: 99}
  load: {type: number, start: 1, min: 0, max: 2.5}
  mood: {type: enum, start: calm, one_of: [calm, wary, angry], owner: story}
  hero: {type: text, start: stranger, owner: game}
  roll: {type: int}
  milled: {type: bool}
  purse: {type: int, min: 0, max: 50}
names:
  flags: [rain]
  sounds: [bell]
functions:
  carries: {takes: [text, int], gives: bool}
  weight: {takes: [bool, number], gives: number}
  hour: {gives: int}
  town: {gives: text}
  knows: {takes: [text], gives: bool}
commands:
  show: {takes: [text, "bool?"]}
  ring: {takes: [sounds, "int..."]}
  pour: {takes: [number], holds: 0.5}
  wager: {holds: 2, sets: [purse]}
saliency: best-least-recent
conversations:
  inn/inn:
  inn/inn#Cameras:
  talks/mill: {}
  talks/mill#late: {if: met, once: true}
  talks/sums:
goals:
  flour: milled
language: en
translations:
  de: loc/de.po
  pl: {strings: loc/pl.csv, speed: 15, voice: "voice/en/{key}.wav", font: fonts/box.ttf, text_box: {lines: 4}}
voice: "voice/{language}/{key}.wav"
text_box: {font: [fonts/box.ttf], size: 20, width: 600, lines: 3}
set: sets/yard.gltf
screen: {aspects: ["16:9", 1.5], bars: 2.39}
cue_defaults: true
rules:
  missing-voice: off
  missing-translation: off
  brief-shot: {level: warning, seconds: 0.2}
  cast-collides: {level: warning, overlap_metres: 0.1}
  crosses-line: {level: warning, pause_seconds: 4}
  impossible-speed: {level: warning, metres_per_second: 15}
  jump-cut: {level: warning, degrees: 20, size_ratio: 1.2}
  subject-hidden: {level: warning, seconds: 1}
  tilted-horizon: {level: warning, degrees: 8}
