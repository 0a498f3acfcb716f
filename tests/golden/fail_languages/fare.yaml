speakers: []
start: 0
nodes:
  - Line: {id: 0, key: fare, text: "That will be {fare}.", next: 1}
  - Line: {id: 1, key: bye, text: Goodbye., next: 2}
  - End: {id: 2}
