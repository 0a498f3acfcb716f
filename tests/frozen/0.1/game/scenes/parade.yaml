id: parade
duration: 80
metadata: {title: Parade, takes: [1, 2], final: true}
x-editor: {zoom: 2}
_note: The tools' own fields are let be.
actors:
  - id: knight
    type: virtual
    skin: Tin
    initial_position: [1, 0, 1]
    initial_yaw: 30
    initial_pitch: 5
    initial_equipment: {MAIN_HAND: sword, OFF_HAND: 7, helmet: null}
  - {id: twin, type: self_clone, position: [2, 0, 2], yaw: -30, pitch: -5, equipment: {chestplate: mail}}
  - {id: guard, type: persistent}
tracks:
  - type: camera
    id: keyed
    path-mode: linear
    look-at: {mode: fixed}
    keyframes:
      - {tick: 0, position: [0, 3, -9], yaw: 0, pitch: 10, fov: 50, interpolation: linear}
      - {tick: 8, position: [1, 3, -9], yaw: 10, fov: 55, interpolation: ease_in}
      - {tick: 16, position: [2, 3, -8], pitch: 20, fov: 60, interpolation: ease_out}
      - {tick: 24, position: [3, 4, -8], fov: 50, interpolation: ease_in_out}
      - {tick: 32, position: [-6, 2, -6], yaw: -40, fov: 40, interpolation: step}
  - type: camera
    id: aimed
    path-mode: spline
    look-at: {mode: static, target: [0, 1, 0]}
    keyframes: [{tick: 54, position: [8, 3, 2]}, {tick: 38, position: [6, 3, -6]}, {tick: 46, position: [9, 4, -2]}]
  - type: camera
    id: following
    look-at: {mode: actor, target-actor: page}
    keyframes: [{tick: 56, position: [0, 5, 9]}, {tick: 66, position: [2, 5, 9]}]
  - type: camera
    id: ahead
    path-mode: catmull-rom
    look-at: {mode: forward}
    keyframes: [{tick: 68, position: [0, 2, 0]}, {tick: 74, position: [1, 2, 3]}, {tick: 80, position: [3, 2, 6]}]
  - type: actor
    id: page
    heading: fixed
    look_at: [0, 0, 9]
    keyframes:
      - {tick: 0, position: [0, 0, 0], yaw: 20, pitch: 5, interpolation: linear}
      - {tick: 16, position: [1, 0, 0], look_at: [9, 0, 0], interpolation: ease_in, action: bow}
      - {tick: 36, position: [2, 0, 1], look-at: [9, 0, 9], interpolation: ease_out}
      - {tick: 56, position: [3, 0, 3], lookAt: [-9, 0, 9], interpolation: ease_in_out}
      - {tick: 76, position: [5, 0, 5], interpolation: step}
  - type: actor_motion
    id: march
    actor_id: knight
    heading: fixed
    keyframes:
      - {tick: 0, position: [1, 0, 1], yaw: 30, pitch: 5, interpolation: linear}
      - {tick: 16, position: [1, 0, 2], look_at: [9, 0, 0], interpolation: ease_in}
      - {tick: 36, position: [0, 0, 3], look-at: [9, 0, 9], interpolation: ease_out}
      - {tick: 56, position: [-1, 0, 4], lookAt: [-9, 0, 9], interpolation: ease_in_out}
      - {tick: 76, position: [-3, 0, 6], interpolation: step}
  - type: actor_action
    id: drill
    actor_id: twin
    keyframes:
      - {tick: 0, pose: STANDING, action: SWING_MAIN_HAND, item_usage: NONE, interpolation: linear}
      - {tick: 10, pose: CROUCHING, action: SWING_OFF_HAND, item_usage: BLOCKING, interpolation: ease_in}
      - {tick: 20, pose: SWIMMING, action: HURT, item_usage: BOW_PULL, interpolation: ease_out}
      - {tick: 30, pose: SLEEPING, action: CRITICAL_HIT, item_usage: EATING, interpolation: ease_in_out}
      - {tick: 40, pose: FALL_FLYING, action: MAGIC_CRITICAL, item_usage: DRINKING, interpolation: step}
      - {tick: 50, pose: SPIN_ATTACK, item_usage: CROSSBOW_LOAD, head_yaw: 15, head_pitch: -10}
      - {tick: 60, item_usage: SPEAR_CHARGE, equipment: {leggings: greaves, boots: boots, chestplate: null}}
  - type: effect
    id: noise
    keyframes:
      - {tick: 0, sound: bell, interpolation: linear}
      - {tick: 5, play_sound: {name: horn, volume: 0.5, pitch: 2}, interpolation: ease_in}
      - {tick: 15, particle: smoke, interpolation: ease_out}
      - {tick: 25, particle: {type: smoke, count: 3, offset: [1, 2, 3], speed: 0.5}, interpolation: ease_in_out}
      - {tick: 80, sound: bell, particle: smoke, interpolation: step}
