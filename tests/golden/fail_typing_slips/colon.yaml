speakers: []
start: 0
nodes:
  - Line:
      id: 0
      text: Remember: the forge is hot.
      next: 1
  - End: {id: 1}
