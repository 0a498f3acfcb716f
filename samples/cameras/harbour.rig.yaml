director:
  player_view: shoulder
  blend: {curve: ease_in_out, secs: 0.8}
  modifiers:
    - shake: {name: swell, max_roll: 2}
    - focus: {}

cameras:
  - name: shoulder
    lens: {fov: 60, near: 0.1, far: 900}
    body:
      third_person: {target: Wren, distance: 3.5, height: 1.5, pitch: 10, follow_damp: 0.1}
    modifiers:
      - look_at: {duration: 2}
  - name: horizon # Dialogue rides it along a track.
    priority: 60
    lens: {fov: 35}
    body:
      fixed: {position: [6, 2, 3], look_at: [90, 25, 30]}
  - name: net_loft
    lens: {fov: 45}
    body:
      fixed: {position: [-12, 4, 12], target: Wren}

volumes:
  - {view: net_loft, position: [-10, 1, 9], half_extents: [3, 2, 3], blend_in: 1}

points_of_interest:
  - {name: dark_light, label: The light on Hest, position: [40, 12, 6], radius: 60}

# What stands where when there is no game to ask.
stand_ins:
  Osk: {position: [5, 0, 1.5], yaw: 90}
  Wren: {position: [-1, 0, 0], yaw: -90}
set: sets/harbour.gltf
