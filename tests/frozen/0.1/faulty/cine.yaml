requires: "0.1"
