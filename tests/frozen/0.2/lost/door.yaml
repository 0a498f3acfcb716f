speakers: []
start: open
nodes:
  - Do: {id: open, actions: [{Set: {key: opened, to: "true"}}], next: end}
  - End: {id: end}
