# Each operator, built-in function, kind of pick and form of markup.
markup: true
speakers: []
start: sums
nodes:
  - Do:
      id: sums
      actions:
        - Set: {key: roll, to: -7 / 2 + 7 % 4 * (1 + 2) - 5 / 0}
        - Set: {key: roll, to: "round(2.5) + floor(-0.5) + ceil(0.25) + abs(-4) + min(1, 2) + max(1, 2) + hour()"}
        - Set: {key: load, value: "load + weight(not met, 0.5)"}
        - Set: {key: rain, to: "mood < 'angry' and (price != 7 or 'a' + town() <= \"b\") and price > 1"}
        - Flag: {key: met, value: true}
        - Add: {key: coins, by: 100}
        - Camera: {op: {BlendTo: {vcam: loft, blend: linear, secs: 0.5, level: true}}}
        - Await: {name: haggle, limit: 0.5, sets: [hero]}
      next: first
  - Pick: {id: first, how: first, of: [{next: end, if: "hero == 'nobody'"}], else: sequence}
  - Pick: {id: sequence, how: sequence, of: [spans, random]}
  - Line:
      id: spans
      key: spans
      text: '[shake/] [wave=2]A[ink tint=red wet=true note="a b"]B[/wave]C[/] [nomarkup][x][/nomarkup] \[\{\\ [tick trimwhitespace=false/] <b>D</b>'
      next: random
  - Pick: {id: random, how: random, of: [place, case]}
  - Line: {id: place, key: place, text: '[ordinal value={dice(3)} one="%st" two="%nd" few="%rd" other="%th"/], {load}', next: case}
  - Line: {id: case, key: case, text: '[select value={mood} calm="Fine, {hero}" other="Well"/] in {town()}', next: end}
  - End: {id: end, timeline: [{at: 0, action: {Camera: {op: {Release: {vcam: loft}}}}}]}
