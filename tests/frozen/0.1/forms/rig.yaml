director: {player_view: eyes}
cameras: [{name: eyes, body: {FirstPerson: {target: Ann}}}]
