name: e2e
on: [push, pull_request]

jobs:
  browser:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        part: [student, staff]
    env:
      CAMPUS_TERM: autumn
      CAMPUS_LEDGER: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -e '.[e2e]' && playwright install --with-deps chromium
      - name: Start the app
        run: make serve &
      - name: Browser tests
        run: make e2e-${{ matrix.part }}
      - name: Keep traces
        if: failure()
        continue-on-error: true
        uses: actions/upload-artifact@v4
        with:
          name: traces-${{ matrix.part }}
          path: test-results
