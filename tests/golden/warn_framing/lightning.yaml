end: 3
reach: 1
stop: 0
head: 1.5
fov: 50
pace: 1
limit: 8
cast: {ada: {kind: smith, name: Ada}}
marks: {}
cues:
  - {at: 0, do: shot, name: close, pos: ada, look: ada, over: 0}
  - {at: 1.0, do: fade, to: 1, over: 0}
  - {at: 1.1, do: fade, to: 0, over: 0}
  - {at: 1.2, do: fade, to: 1, over: 0}
  - {at: 1.3, do: fade, to: 0, over: 0}
  - {at: 1.4, do: fade, to: 1, over: 0}
  - {at: 1.5, do: fade, to: 0, over: 0}
  - {at: 1.6, do: fade, to: 1, over: 0}
  - {at: 1.7, do: fade, to: 0, over: 0}
