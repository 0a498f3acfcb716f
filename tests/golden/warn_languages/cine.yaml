markup: true
variables: {coins: 3}
translations:
  de: de.po
  pl: pl.csv
voice: "voice/{language}/{key}.wav"
