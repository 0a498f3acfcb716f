{"speakers": [], "start": 0, "nodes": [{"End": {"id": 0}}]}
