speakers: [{name: Osk}]
start: warn
nodes:
  - Line:
      id: warn
      speaker: Osk
      text: One rule: do not stand up.
      next: done
  - End: {id: done}
