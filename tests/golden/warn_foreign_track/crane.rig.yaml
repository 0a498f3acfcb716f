cameras:
  - {name: crane, body: {dolly: {track: crane.spline, secs: 3}}}
