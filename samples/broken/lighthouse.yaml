id: lighthouse
duration: 100
actors:
  - {id: keeper, initial_position: [0, 12, 0]}
tracks:
  - type: camera
    id: climb
    look-at: {mode: actor, target-actor: keepr}
    keyframes:
      - {tick: 0, position: [20, 2, 0], fov: 40}
      - {tick: 060, position: [12, 8, 6], fov: 40}
      - {tick: 120, position: [4, 13], fov: 40}
