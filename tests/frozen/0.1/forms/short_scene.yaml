# A look-at may be just its mode.
id: short_scene
duration: 30
tracks:
  - {type: camera, id: a, look-at: forward, keyframes: [{tick: 0, position: [0, 2, 0]}, {tick: 14, position: [1, 2, 0]}]}
  - {type: camera, id: b, data: {look_at: fixed}, keyframes: [{tick: 16, position: [0, 2, 0]}, {tick: 30, position: [1, 2, 0]}]}
