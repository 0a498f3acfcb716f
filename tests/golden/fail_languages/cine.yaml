variables: {fare: 3}
translations: {de: de.csv}
voice: "voice/{key}.ogg"
markup: true
