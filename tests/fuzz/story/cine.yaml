# A project that has every section of the story language. The fuzzers start from its packs and
# snapshots, and give its names to the expressions and texts that they make up. The test of the
# sample host plays it too.
markup: true
rich_text: true
names: {flags: [rich]}
variables:
  met: false
  gold: {start: 2, min: 0, max: 5}
  pace: 1.5
  mood: {start: calm, one_of: [calm, wary]}
  hero: {start: Zoë, owner: game}
functions:
  has_item: {takes: [text], gives: bool}
  nickname: {takes: [int, number], gives: text}
