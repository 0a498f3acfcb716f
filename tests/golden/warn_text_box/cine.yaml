text_box: {font: letters.bdf, size: 10, width: 50, lines: 2}
