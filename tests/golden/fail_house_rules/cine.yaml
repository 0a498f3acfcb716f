scripts: [game.lua]
lua_rules: [house.lua]
rules: {no-shouting: error}
