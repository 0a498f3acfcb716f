# These files are wrong on purpose, to show the diagnostics: `scripts/cine check samples/broken`.
names:
  marks: {jetty: [3, 0], deck: [7, 0]}
  sounds: [bell, thunder]
