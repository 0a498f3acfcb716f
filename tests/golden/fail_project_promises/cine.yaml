assets: [sound]
names:
  sounds: [clang, hiss]
budgets:
  "quench*": 2
