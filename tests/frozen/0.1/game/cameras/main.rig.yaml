id: rig
x-every-body: &any {enabled: true, weight: 0.75, bodies: [fixed, first_person, third_person, dolly]}
director:
  player_view: shoulder
  blend: {curve: ease_in_out, secs: 0.5}
  fov: 65
  write_focus: true
  modifiers:
    - look_at: {<<: *any, name: glance, blend_in: 0.5, duration: 0.5, fov: 40}
    - focus: {<<: *any, name: pull, pull_time: 0.25, max_distance: 90, crosshair: true}
    - shake: {<<: *any, name: quake, max_yaw: 3, max_pitch: 2, max_roll: 5, max_offset: 0.25, frequency: 7, trauma_decay: 0.25}
    - recoil: {<<: *any, name: kick, stiffness: 30, damping: 4, random_yaw: 2}
    - landing: {<<: *any, name: dip, stiffness: 20, damping: 3, min_speed: 2, dip_per_speed: 0.05, max_dip: 0.5, pitch_per_metre: 10}
    - lean: {<<: *any, name: peek, blend_time: 0.5, max_roll: 10, side_offset: 0.5, dutch_angle: 2}
    - zoom: {<<: *any, name: scope, blend_time: 0.5, fov_scale: 0.5, arm_pull: 0.25, look_scale: 0.75}
    - damping: {<<: *any, name: trail, position_half_life: 0.1, rotation_half_life: 0.1}
cameras:
  - name: shoulder
    lens: {fov: 60, near: 0.25, far: 500, focus: 4}
    body:
      third_person: {target: Ann, height: 1.5, offset: [0.5, 0, 0], distance: 4, min_distance: 0.5, spring_arm: 0.25,
                     yaw: 10, pitch: 15, pitch_limit: [-40, 60], follow_damp: 0.25, look_damp: 0.125}
    modifiers: [{landing: {name: knees, pitch_per_meter: 8}}, {shake: {name: spare, enabled: false}}]
  - name: eyes
    body: {first_person: {target: Ann, height: 1.7, offset: [0, 0, 0.25], pitch_limit: 70}}
    blend_in: {curve: cut}
  - name: tower
    body: {fixed: {position: [-9, 6, 9], target: Bo, height: 1.25, offset: [0, 0.25, 0], look_damp: 0.25, frame_size: 4}}
    blend_in: {curve: linear, secs: 1}
  - name: mast
    body: {fixed: {position: [0, 7, 1], parent: ship, yaw: 45, pitch: 20}}
    blend_in: {curve: ease_in, secs: 1}
  - name: map
    lens: {ortho_size: 12}
    body: {fixed: {position: [0, 30, 9], look_at: [0, 0, 0]}}
    blend_in: {curve: ease_out, secs: 1}
  - name: plan
    priority: 11
    live: true
    lens: {ortho: 8}
    body: {dolly: {track: cameras/slide.yml, speed: 3}}
  - name: crane
    body: {dolly: {track: rail.json, secs: 2, target: Ann, height: 1.25, offset: [0, 0.25, 0], look_damp: 0.25, frame_size: 5}}
    blend_in: {curve: {custom: {x1: 0.25, y1: 0, x2: 0.5, y2: 1}}, secs: 1}
volumes:
  - {view: tower, name: porch, shape: box, position: [20, 1, 0], half_extents: [3, 2, 1], yaw: 90, scale: [1, 2, 1],
     priority: 25, blend_in: 1, blend_out: 0.75, blend_curve: linear}
  - {view: mast, name: deck, shape: sphere, radius: 3, parent: ship, position: [0, 1, 0], rotation: [0, 0, 0, 1], curve: ease_in}
points_of_interest:
  - {name: statue, label: The statue, position: [2, 2, 9], radius: 20, yaw: 180, cone: 270, needs_sight: false,
     priority: 1, fov: 30, hold: 0.75, auto: false}
  - {name: flag, position: [0, 5, 4], parent: ship, radius: 6, auto: true}
coverage: {priority: 45, fov: 35, head: 1.5, distance: 2.5, angle: 25, nearest: 1.5, farthest: 2.5}
stand_ins:
  Ann: {position: [0, 0, 0], yaw: -10}
  Bo: {position: [4, 0, 2], yaw: 90}
  ship: {position: [40, 0, 0]}
obstacles:
  - {position: [0, 1, -3], half_extents: [2, 2, 0.25], yaw: 10, scale: [1, 2, 1]}
  - {position: [9, 1, 9], rotation: [0, 0.6, 0, 0.8]}
