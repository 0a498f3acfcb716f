speakers: [{name: Ada}]
start: greet
nodes:
  - Line:
      id: greet
      speaker: Ada
      text: Fetch the hammer from shelf #2
      events:
        - {at_char: 12, action: {Flag: {key: asked, value: true}}}
      next: reply
  - Choice:
      id: reply
      options:
        - {text: Which hammer?, next: done, if: not asked}
        - {text: Again?, next: done, if: askde}
        - {text: At once, next: done}
  - Line: {id: spare, text: The fire crackles., next: done}
  - End: {id: done} # cine: allow reading-speed
