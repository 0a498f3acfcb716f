id: dash
duration: 40
actors: [{id: fox, initial_position: [0, 0, 0]}]
tracks:
  - type: actor_motion
    actor_id: fox
    keyframes:
      - {tick: 0, position: [0, 0, 0]}
      - {tick: 20, position: [10, 0, 0]}
      - {tick: 40, position: [110, 0, 0]}
