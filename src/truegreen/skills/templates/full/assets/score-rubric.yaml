format: 1
version: 0.1.0
checklist_version: 0.1.0
# What a failed rule takes from 100.
weights:
  CHK-001: 70
  CHK-003: 30
# With one of these there is no score.
vetoes: [CHK-002]
