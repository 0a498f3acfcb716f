id: orchard
duration: 200
tracks:
  - type: camera
    id: crane
    keyframes:
      - {tick: 0, position: [0, 2, 0], yaw: 0}
      - {tick: 4, position: [0, 2, 0], yaw: 120}
      - {tick: 80, position: [2, 2, 0], yaw: -60}
      - {tick: 100, position: [22, 2, 0], yaw: -60}
      - {tick: 140, position: [50, -1.5, 0], yaw: -60}
