speakers: []
start: ask
nodes:
  - Choice: {id: ask, options: [{text: Keep the key, next: end}, {text: Sell it, next: sell}]}
  - Do: {id: sell, actions: [{Set: {key: has_key, to: "false"}}], next: end}
  - End: {id: end}
