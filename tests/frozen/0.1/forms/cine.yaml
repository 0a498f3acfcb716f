# Each kind of source in each syntax, and the other ways in which a file may be saved.
requires: 0.1
