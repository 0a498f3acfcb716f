id: flight
rate: 30
duration: 45
set: null
actors: [{id: tam, type: virtual, initial_position: [0, 0, 0], height: 1.9, radius: 0.3}]
tracks:
  - type: camera
    path-mode: smooth
    look-at: {mode: actor, actor: tam, height: 1.5}
    keyframes:
      - {tick: 0, position: [0, 2, 6]}
      - {tick: 15, position: [2, 2, 5], roll: 10}
      - {tick: 45, position: [4, 3, 2], roll: 0}
