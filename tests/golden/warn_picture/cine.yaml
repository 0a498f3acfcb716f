cue_defaults: true
screen: {aspects: ["16:9"]}
