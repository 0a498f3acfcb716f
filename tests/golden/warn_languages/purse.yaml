speakers: []
start: count
nodes:
  - Line: {id: count, key: purse, text: '[plural value={coins} one="% coin" other="% coins"/]', next: end}
  - End: {id: end}
