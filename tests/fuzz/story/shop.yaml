speakers: []
speed: 60
start: open
entries: {late: ask}
nodes:
  - Do: {id: open, actions: [Flag: {key: met, value: true}], next: ask}
  - Choice:
      id: ask
      prompt: "{nickname(gold, pace / 2)}?"
      options:
        - {text: "{gold}", if: "rich or has_item(hero + '!')", once: Game, next: buy}
        - {text: Bye, next: last}
  - Do: {id: buy, actions: [Set: {key: mood, to: "'wary'"}, Music: {name: calm}], next: ask}
  - End: {id: last}
