- id: truegreen-guard
  name: truegreen guard
  description: Stops a commit that weakens the Playwright tests.
  entry: truegreen guard --staged
  language: python
  # pre-commit passes no deleted files, and would skip a commit that only deletes a test.
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
