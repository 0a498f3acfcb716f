sources: [crane.rig.yaml]
