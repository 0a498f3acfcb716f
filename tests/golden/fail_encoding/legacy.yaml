speakers: []
start: 0
nodes:
  - Line: {id: 0, text: Touché, next: 1}
  - End: {id: 1}
