- id: cine
  name: cine check
  entry: cine check --format short
  language: system
  always_run: true
  pass_filenames: false
