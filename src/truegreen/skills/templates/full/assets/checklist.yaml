format: 1
version: 0.1.0
rules:
  - id: CHK-001
    name: no-owner
    severity: error
    method: sql
    query: sql/without-owner.sql
    message: Nobody owns the item.
  - id: CHK-002
    name: repeated-id
    severity: error
    method: sql
    query: sql/repeated-ids.sql
    message: Several items have this id.
  - id: CHK-003
    name: placeholder
    severity: warning
    method: words
    words: [TBD, TODO]
    message: The title holds a placeholder.
  - id: CHK-004
    name: no-outcome
    severity: warning
    method: judgement
    message: The title names no result that someone could confirm.
