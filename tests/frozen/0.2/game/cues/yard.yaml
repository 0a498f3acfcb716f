set: sets/yard.gltf
cast:
  ida: {at: [-1, 0], faces: tam, height: 1.7, radius: 0.3}
  tam: {at: trough, faces: ida}
cues:
  - {at: 0, do: shot, pos: [0, 1.6, 6], look: ida, lens: 35}
  - {at: 0, do: say, who: ida, key: turns, text: It turns., off_screen: true}
  - {at: 0.25, do: shot, pos: [-4, 2, 5], look: ida, over: 0.5, via: [[-2, 3, 6]], ease: ease_out, roll: 5}
  - {at: 0.75, do: shot, pos: [-3, 2, 5], look: tam, over: 0.5, ease: linear, level: false}
  - {at: 1.25, do: shot, pos: [-2, 2, 5], look: ida, over: 0.5, ease: ease_in, level: true}
  - {at: 1.75, do: shot, pos: [-1, 2, 5], look: ida, over: 0.5, ease: ease_in_out}
