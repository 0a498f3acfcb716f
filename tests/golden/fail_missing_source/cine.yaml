sources: [dialouge, bye.ron]
