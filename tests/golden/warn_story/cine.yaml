sources: [.]
