id: yard
duration: 100
tracks:
  - type: camera
    id: crane
    keyframes:
      - {tick: 0, position: [0, 2, 0]}
      - {tick: 40, position: [4, 2, 0]}
      - {tick: 40, position: [8, 2, 0]}
      - {tick: 60.5, position: [9, 2, 0]}
      - {tick: 080, position: [9, 2, 3], pitch: 120}
