speakers: []
start: end
entries: {deep: zzz}
nodes:
  - Line: {id: zzz, text: Zzz, next: end}
  - End: {id: end}
