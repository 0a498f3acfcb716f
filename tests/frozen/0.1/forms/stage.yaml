world: {cutscene: {kinds: [hero]}}
actors: [{is: cutscene}, {is: hero, name: Ann, pos: [1, 0, 2]}]
