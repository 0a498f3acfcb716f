sources: [mill.rig.yaml, miller.ron]
