end: 2
reach: 1
stop: 0.25
head: 1.5
fov: 50
pace: 2
limit: 3
auto: no
cast: {ann: {kind: hero, name: Ann}}
cues:
  - {at: 0, do: bars, on: yes, over: 0}
  - {at: 0, do: say, who: ann, text: 'It''s far too quick to read.', for: 0.1} # cine: allow brief-line, reading-speed
  - {at: 1, do: say, who: ann, text: Go, for: 0.1, x-allow: [brief-line]}
