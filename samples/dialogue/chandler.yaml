# Marit's stall on the quay: variables, picks, a scene in the middle of a talk, and markup.
speakers:
  - {name: Marit, color: [0.7, 0.9, 0.6], voice: voices/clear.blip}
  - {id: Wren, name: "{traveller}", color: [0.6, 0.85, 1.0], voice: voices/clear.blip}
style: driftwood
start: greet
nodes:
  - Pick: {id: greet, how: Sequence, of: [first_visit, later_visit]}
  - Line:
      id: first_visit
      speaker: Marit
      text: Rope, tar, lamp oil.[pause=400/] [i]No[/i] credit.
      next: ask
  - Line:
      id: later_visit
      speaker: Marit
      text: '[select value={marit} brisk="You again." kindly="Still ashore, {traveller}?"/]'
      next: ask

  - Choice:
      id: ask
      prompt: You have [plural value={coins} one="one coin" other="% coins"/].
      options:
        - {text: Tell her about the dark light, next: light, once: Game, key: tell_marit}
        - {text: Ask where the ferry lies, next: look, once: true}
        - text: Buy oil for {oil_price}
          if: coins >= oil_price and flasks < 3
          tags: [spends]
          next: buy
        - {text: Leave, next: farewell}

  - Line:
      id: light
      speaker: Wren
      text: The light on Hest is out. [shiver/] My sister keeps it.
      tags: [whisper]
      next: soften
  - Do:
      id: soften
      actions:
        - Set: {key: marit, to: "'kindly'"}
        - Set: {key: oil_price, to: oil_price - 2}
      next: ask

  - Do:
      id: look
      actions:
        - Play: {asset: harbour}
      next: ask

  - Do:
      id: buy
      actions:
        - Set: {key: coins, to: coins - oil_price}
        - Add: {key: flasks, by: 1}
      next: fill
  - Branch: {id: fill, if: carries('lantern'), then: filled, else: wrapped}
  - Line:
      id: filled
      speaker: Marit
      text: Hold it still. That should burn for {5 + dice(3)} hours.
      next: farewell
  - Line:
      id: wrapped
      speaker: Marit
      text: Your [ordinal value={flasks} one="%st" two="%nd" few="%rd" other="%th"/] flask, and no lamp to burn it in.
      next: farewell

  - Pick: {id: farewell, how: Cycle, of: [mind_tide, mind_cloud]}
  - Line: {id: mind_tide, speaker: Marit, text: Mind the tide., next: done}
  - Line: {id: mind_cloud, speaker: Marit, text: "That cloud is [wave size=2]growing[/wave].", next: done}
  - End: {id: done}
