id: rig
set: sets/yard.gltf
director: {player_view: eyes, blend: {curve: Linear, secs: 1, level: true}}
cameras:
  - {name: eyes, body: {third_person: {target: Ida, yaw_pitch: [30, 10]}}}
  - {name: loft, body: {fixed: {position: [5, 6, 5], target: Ida}}, blend_in: {curve: Linear, secs: 1.5, level: true}}
stand_ins:
  Ida: {position: [-1, 0, 0], height: 1.7, radius: 0.3}
