points: [[0, 3, 0], [3, 3, 0]]
secs: 2
ease: linear
