variables:
  has_oil: false
  lamp_lit: false
  tide: {start: low, one_of: [low, high, spring]}
conversations:
  wreck: {once: true}
  trader: {}
  tower: {if: "has_oil"}
goals:
  light_the_lamp: lamp_lit
  sail_out: "tide == 'spring'"
