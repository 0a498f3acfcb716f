speakers: []
start: 0
nodes:
  - Line: {id: 0, text: ha ha ha ha, next: 1}
  - Line: {id: 1, text: ha ha ha ha ha, next: 2}
  - Line: {id: 2, text: hå, next: 3}
  - End: {id: 3}
