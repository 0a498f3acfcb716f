end: 4
go: market
arrive: [north, 2]
reach: 1
stop: 0
head: 1.6
fov: 50
pace: 2
limit: 8
cast: {ada: {kind: smith, name: Ada}}
marks: {well: [3, 4]}
cues:
  - {at: 3, do: fade, to: 1, over: 1}
  - {at: 0, do: shot, name: wide, pos: [0, 3, 12], look: well, over: 0}
  - {at: 1, do: walk, who: ada, to: well, gear: null}
  - {at: 1, do: wait, who: ada}
  - {at: 2, do: say, who: ada, text: Dry again., for: 2}
  - {at: 2, do: wait, who: line}
  - {at: 4, do: music, name: ""}
