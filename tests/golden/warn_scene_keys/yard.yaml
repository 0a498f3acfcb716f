id: yard
duration: 40
tracks:
  - type: camera
    id: crane
    path-mode: bezier
    keyframes:
      - {tick: 0, position: [0, 2, 0], yaw: 170, fov: 65}
      - {tick: 40, position: [4, 2, 0], yaw: 200}
  - type: camera
    id: tail
    path-mode: spline
    data: {path-mode: linear}
    keyframes:
      - {tick: 30, position: [0, 2, 0]}
      - {tick: 40, position: [1, 2, 0]}
