{end: 1, auto: true, reach: 1, stop: 0.25, head: 1.5, fov: 50, pace: 2, limit: 3, cast: {},
 cues: [{at: 0, do: shot, name: sky, pos: [0, 2, 0], look: sun, over: 0}]}
