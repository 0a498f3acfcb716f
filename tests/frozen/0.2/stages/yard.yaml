world: {cutscene: {kinds: [miller]}}
actors: [{is: cutscene}]
