speakers: []
start: find
nodes:
  - Do: {id: find, actions: [{Set: {key: has_key, to: "true"}}], next: end}
  - End: {id: end}
