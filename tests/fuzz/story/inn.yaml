speakers: [{id: host, name: "[b]{hero}[/b]"}]
speed: 60
start: greet
nodes:
  - Line:
      id: greet
      speaker: host
      text: '<b>[plural value={gold} one="a" other="%"/]</b>[wave size=2]{pace}[/]'
      tags: [warm]
      next: visit
  - Do:
      id: visit
      actions:
        - Set: {key: gold, to: "dice(6) % 4"}
        - Play: {asset: shop, entry: late}
        - Await: {name: door, limit: 0.5, sets: [hero]}
      next: vary
  - Pick: {id: vary, how: Random, of: [greet_again, {next: last, if: "mood == 'calm'"}]}
  - Line: {id: greet_again, text: "{met}", next: last}
  - End: {id: last}
