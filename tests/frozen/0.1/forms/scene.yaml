---
id: scene_yaml
duration: 10
tracks:
  - type: Camera # Listed values ignore case, `_` and `-`.
    keyframes:
      - tick: 0
        position: [0, 2, 0]
      - {tick: 10, position: [1.0, 2e0, +0.5], interpolation: EASE-IN}
