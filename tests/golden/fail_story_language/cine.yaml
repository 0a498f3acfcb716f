markup: true
variables:
  gold: {start: 20, min: 0, max: 999}
  mood: {start: calm, one_of: [calm, wary]}
  hero: {start: Stranger, owner: game}
  nails: {start: 12, max: 10}
