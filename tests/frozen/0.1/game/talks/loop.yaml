speakers: [{name: Bo, id: 7}]
start: 0
nodes:
  - Line: {id: 0, speaker: 7, text: No, next: 1}
  - Choice: {id: 1, options: [{text: Again, next: 0}, [Leave, 2]]}
  - End: {id: 2}
