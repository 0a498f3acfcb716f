- id: cine
  name: cine check
  entry: cine check --format short
  language: system
  files: \.(ya?ml|json|ron|lua)$
  pass_filenames: false
