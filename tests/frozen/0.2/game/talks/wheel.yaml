speakers: []
start: turn
entries: {turn: turn}
nodes:
  - Do:
      id: turn
      actions:
        - Play: {asset: cues/yard}
        - Set: {key: roll, to: dice(20)}
        - Play: {asset: scenes/flight}
      next: end
  - End: {id: end}
