speakers: []
start: 0
nodes: [{Choice: {id: 0, options: [{text: Pay, next: 1, if: rich}]}}, {End: {id: 1}}]
