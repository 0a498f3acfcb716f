# Every other spelling of a track's options, on the track and in its `data`.
id: spellings
duration: 40
x-path: &path [{tick: 0, position: [0, 0, 0]}, {tick: 16, position: [2, 0, 1]}, {tick: 40, position: [3, 0, 5]}]
x-act: &act [{tick: 0, pose: crouching}]
actors:
  - {id: m0, position: [0, 0, 0]}
  - {id: m1, position: [0, 0, 0]}
  - {id: m2, position: [0, 0, 0]}
  - {id: m3, position: [0, 0, 0]}
  - {id: m4, position: [0, 0, 0]}
  - {id: m5, position: [0, 0, 0]}
tracks:
  - {type: actor, id: to_a0, keyframes: *path,
     actor_id: a0, path-mode: spline, heading: tangent, look_at: [9, 0, 0]}
  - {type: actor, id: to_a1, keyframes: *path,
     actor-id: a1, pathMode: spline, follow_path: false, look-at: [9, 0, 0]}
  - {type: actor, id: to_a2, keyframes: *path,
     actorId: a2, path_mode: spline, heading: fixed, lookAt: [9, 0, 0]}
  - {type: actor, id: to_a3, keyframes: *path,
     data: {actor_id: a3, path-mode: spline, heading: follow_path, look_at: [9, 0, 0]}}
  - {type: actor, id: to_a4, keyframes: *path,
     Data: {actor-id: a4, pathMode: spline, follow_path: false, look-at: [9, 0, 0]}}
  - {type: actor, id: to_a5, keyframes: *path,
     DATA: {actorId: a5, path_mode: spline, heading: fixed, lookAt: [9, 0, 0]}}
  - {type: actor_motion, id: to_m0, keyframes: *path,
     actor_id: m0, path-mode: spline, heading: tangent, look_at: [9, 0, 0]}
  - {type: actor_motion, id: to_m1, keyframes: *path,
     actor-id: m1, pathMode: spline, follow_path: false, look-at: [9, 0, 0]}
  - {type: actor_motion, id: to_m2, keyframes: *path,
     actorId: m2, path_mode: spline, heading: fixed, lookAt: [9, 0, 0]}
  - {type: actor_motion, id: to_m3, keyframes: *path,
     data: {actor_id: m3, path-mode: spline, heading: follow_path, look_at: [9, 0, 0]}}
  - {type: actor_motion, id: to_m4, keyframes: *path,
     Data: {actor-id: m4, pathMode: spline, follow_path: false, look-at: [9, 0, 0]}}
  - {type: actor_motion, id: to_m5, keyframes: *path,
     DATA: {actorId: m5, path_mode: spline, heading: fixed, lookAt: [9, 0, 0]}}
  - {type: actor_action, id: act0, keyframes: *act, actor_id: m0}
  - {type: actor_action, id: act1, keyframes: *act, actor-id: m1}
  - {type: actor_action, id: act2, keyframes: *act, actorId: m2}
  - {type: actor_action, id: act3, keyframes: *act, data: {actor_id: m3}}
  - {type: actor_action, id: act4, keyframes: *act, Data: {actor-id: m4}}
  - {type: actor_action, id: act5, keyframes: *act, DATA: {actorId: m5}}
  - {type: effect, id: effect0, data: {}, keyframes: [{tick: 0, sound: bell}]}
  - {type: effect, id: effect1, Data: {}, keyframes: [{tick: 1, sound: bell}]}
  - {type: effect, id: effect2, DATA: {}, keyframes: [{tick: 2, sound: bell}]}
  - {type: camera, id: camera0, path-mode: spline, look_at: {mode: actor, target_actor: m0},
     keyframes: [{tick: 0, position: [0, 3, -9]}, {tick: 1, position: [1, 3, -8]}, {tick: 4, position: [4, 3, -9]}]}
  - {type: camera, id: camera1, pathMode: spline, look-at: {mode: actor, targetActor: m1},
     keyframes: [{tick: 6, position: [0, 3, -9]}, {tick: 7, position: [1, 3, -8]}, {tick: 12, position: [4, 3, -9]}]}
  - {type: camera, id: camera2, path_mode: spline, lookAt: {mode: actor, actor: m2},
     keyframes: [{tick: 14, position: [0, 3, -9]}, {tick: 15, position: [1, 3, -8]}, {tick: 20, position: [4, 3, -9]}]}
  - {type: camera, id: camera3, data: {path-mode: spline, look_at: {mode: actor, actor_id: m3}},
     keyframes: [{tick: 22, position: [0, 3, -9]}, {tick: 23, position: [1, 3, -8]}, {tick: 28, position: [4, 3, -9]}]}
  - {type: camera, id: camera4, Data: {pathMode: spline, look-at: {mode: actor, actorId: m4}},
     keyframes: [{tick: 30, position: [0, 3, -9]}, {tick: 31, position: [1, 3, -8]}, {tick: 36, position: [4, 3, -9]}]}
  - {type: camera, id: camera5, DATA: {path_mode: spline, lookAt: {mode: actor, actor-id: m5}},
     keyframes: [{tick: 37, position: [0, 3, -9]}, {tick: 38, position: [1, 3, -8]}, {tick: 40, position: [4, 3, -9]}]}
