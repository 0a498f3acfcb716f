# The opening flight: in over the water, along the jetty, and down to the traveller.
id: harbour
duration: 240 # 12 seconds
set: sets/harbour.gltf

metadata:
  title: The harbour at dusk

actors:
  - id: wren
    type: self_clone
    initial_position: [-14, 0, 6]
    initial_yaw: -90
    initial_equipment: {off_hand: lantern}

tracks:
  - type: camera
    id: flight
    data:
      path-mode: spline
      look-at: {mode: static, target: [4, 1, 0]}
    keyframes:
      - {tick: 0, position: [46, 16, -30], fov: 55}
      - {tick: 70, position: [24, 9, -22], fov: 55}
      - {tick: 140, position: [2, 5, -14], fov: 50, interpolation: ease_out}

  - type: camera
    id: follow
    data:
      look-at: {mode: actor, target-actor: wren, height: 1.5}
    keyframes:
      - {tick: 140, position: [-2, 2, 9], fov: 45}
      - {tick: 240, position: [3, 2, 6], fov: 45, interpolation: ease_in_out}

  - type: actor_motion
    id: down_the_quay
    data: {actor_id: wren, path-mode: spline}
    keyframes:
      - {tick: 40, position: [-14, 0, 6]}
      - {tick: 130, position: [-7, 0, 4]}
      - {tick: 220, position: [-1, 0, 0]}

  - type: actor_action
    id: wren_acts
    data: {actor_id: wren}
    keyframes:
      - {tick: 220, action: swing_off_hand, head_yaw: -60}

  - type: effect
    id: weather
    keyframes:
      - {tick: 0, sound: gull}
      - tick: 100
        sound: {name: bell, volume: 0.6}
        particle: {type: spray, count: 40, offset: [1.5, 0.5, 1.5]}
