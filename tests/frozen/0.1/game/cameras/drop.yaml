points: [[0, 9, 0], [3, 9, 3]]
secs: 2
ease: ease_out
