# `Cover` may be just its shot, and a variant with no fields may be a mapping.
speakers: [{name: Ann}, {name: Bo}]
start: 0
nodes:
  - Line:
      id: 0
      speaker: Ann
      text: A
      timeline:
        - {at: 0, action: {Camera: {op: {Cover: speaker}}}}
        - {at: 0, action: {Camera: {op: {cover: listener}}}}
        - {at: 0, action: {Camera: {op: {COVER: side}}}}
        - {at: 0, action: {Camera: {op: {Activate: {vcam: eyes, blend: {Cut: {}}}}}}}
        - {at: 0, action: {Camera: {op: {Activate: {vcam: eyes, blend: {Linear: {}}}}}}}
        - {at: 0, action: {Camera: {op: {Activate: {vcam: eyes, blend: {EaseIn: {}}}}}}}
        - {at: 0, action: {Camera: {op: {Activate: {vcam: eyes, blend: {EaseOut: {}}}}}}}
        - {at: 0, action: {Camera: {op: {Activate: {vcam: eyes, blend: {EaseInOut: {}}}}}}}
        - {at: 0, action: {Camera: {op: {Release: {vcam: eyes}}}}}
      next: 1
  - End: {id: 1}
