cameras:
  - {name: chase, body: {third_person: {target: ada}}}
  - {name: wheel, body: {fixed: {position: [4, 2, 0], look_at: [0, 2, 0]}}}
  - {name: sluice, body: {fixed: {position: [0, 1, 6], look_at: [0, 1, 6]}}}
  - {name: loft, priority: 5, body: {fixed: {position: [0, 8, 0]}}}
volumes:
  - {view: sluice, position: [0, 0, 9], priority: 9}
