speakers: []
start: 0
nodes:
  - Line: {id: 0, key: bye, text: Good night., next: 1}
  - End: {id: 1}
