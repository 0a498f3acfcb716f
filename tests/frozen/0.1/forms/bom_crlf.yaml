speakers: [{name: Zoë}]
start: 0
nodes: [{Line: {id: 0, speaker: Zoë, text: é, next: 1}}, {End: {id: 1}}]
