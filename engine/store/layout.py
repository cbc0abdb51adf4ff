"""The names of what Tallyroom keeps in a workspace's folder, which may hold other things too."""

RECORDS, LOCK = "workspace.sqlite", "workspace.lock"
PARTS = ("tables", "index", "extractions", "model-states")
