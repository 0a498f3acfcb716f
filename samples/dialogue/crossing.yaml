# Small talk on the water: a dialogue in YAML.
speakers:
  - {name: Osk, color: [0.95, 0.75, 0.4], voice: voices/low.blip}
  - {name: Wren, color: [0.6, 0.85, 1.0], voice: voices/clear.blip}
style: driftwood
start: known
nodes:
  - Branch: {id: known, if: met_osk and goodwill >= 2, then: warm, else: cold}
  - Line:
      id: warm
      speaker: Osk
      text: I rowed your sister out, the spring she took the light.
      next: reply
  - Line:
      id: cold
      speaker: Osk
      text: Keep your hands inside the boat.
      next: reply
  - Line:
      id: reply
      speaker: Wren
      text: Is it always this quiet? …Oh.
      events:
        - {at_text: …Oh, action: {Pause: {secs: 0.8}}}
        - {at_text: Oh, action: {Sound: {cue: thunder}}}
        - {at_text: Oh, action: {Animate: {who: Wren, clip: shiver}}}
      next: storm
  - Do:
      id: storm
      actions:
        - Shake: {amp: 0.1, over: 1}
        - Pause: {secs: 1}
        - Event: {name: storm_breaks}
      next: done
  - End: {id: done}
