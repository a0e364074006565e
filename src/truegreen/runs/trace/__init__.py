"""One trace.zip: its steps, requests, console and snapshots."""
