end: 30
cast:
  ann: {at: [-1, 0], faces: bob}
  bob: {at: [1, 0], faces: ann}
cues:
  - {at: 0, do: shot, name: along, pos: [3, 1.6, 0], look: ann}
  - {at: 2, do: shot, name: on_ann, pos: [1.5, 1.6, 2.5], look: ann}
  - {at: 2, do: say, who: ann, text: You took it.}
  - {at: 4, do: shot, name: on_bob, pos: [-1.5, 1.6, -2.5], look: bob, fov: 15}
  - {at: 4, do: say, who: bob, text: I did not.}
  - {at: 6, do: say, who: ann, text: Liar.}
  - {at: 8, do: shot, name: again, pos: [-1.2, 1.6, -2.7], look: bob, fov: 15}
  - {at: 14, do: shot, name: blink, pos: [9, 2, 0], look: [0, 1, 5]}
  - {at: 14.1, do: shot, name: high, pos: [-1, 12, 6], look: ann}
  - {at: 15, do: shot, name: swoop, pos: [4, 1.6, -6], look: ann, over: 3, level: false}
  - {at: 20, do: shot, name: push, pos: [1, 1.2, 4], look: [1, 1.2, -20]}
  - {at: 20, do: shot, name: through, pos: [1, 1.2, -4], look: [1, 1.2, -20], over: 4}
  - {at: 25, do: walk, who: ann, to: [4, 0]}
