name: End-to-end tests

on:
  pull_request:
  push:
    branches: [main]

jobs:
  e2e:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install
        run: |
          pip install -r requirements-dev.txt
          playwright install --with-deps chromium firefox
      - name: Start the app
        run: flask --app app.server run &
      - name: Run the tests
        run: pytest --tracing retain-on-failure
      - name: Keep the traces
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: traces
          path: test-results/
