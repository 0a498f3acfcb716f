# cine: allow-file unreachable-node
Dialogue:
  speakers: [{name: Ann}]
  start: a
  nodes:
    - line:
        id: a
        speaker: Ann
        text: >-
          A
          b
        events: [{at_char: 1, action: {await: {name: pay, limit: 1, sets: [paid]}}}]
        next: b
    - Line: {id: b, text: "\u00e9\n", next: c}
    - Line: {id: c, text: 007, next: d}
    - End: {id: d}
    - End: {id: spare}
  entries: {late: c}
