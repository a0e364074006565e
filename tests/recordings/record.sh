#!/usr/bin/env bash
# Records suite/ with several Playwright releases, one archive each.
# Usage: tests/recordings/record.sh [RELEASE...]    (needs node, chromium, uv and a system python3)
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export CHROMIUM_PATH=${CHROMIUM_PATH:-$(command -v chromium)}
# Reports hold absolute paths, so record under a neutral one.
project=/tmp/ci/kiosk

for release in ${@:-1.40.1 1.48.2 1.55.1 1.63.0 1.66.1 pytest}; do
  rm -rf "$project" && mkdir -p "$project" && cp -r "$here/suite/." "$project" && cd "$project"
  if [ "$release" = pytest ]; then
    uv venv -q --python /usr/bin/python3 .venv && uv pip install -q --python .venv pytest-playwright==0.10.0
    node server.mjs & server=$!
    sleep 1
    .venv/bin/pytest -q pytests --tracing retain-on-failure --screenshot only-on-failure --junitxml=junit.xml || true
    kill "$server"
    sed -i 's/ hostname="[^"]*"/ hostname="ci"/' junit.xml
    kept=(junit.xml test-results)
  else
    npm init -y >/dev/null && npm install --silent "@playwright/test@$release"
    npx playwright test >/dev/null || true
    # Keep the data and drop Playwright's own viewer code.
    rm -rf playwright-report/trace
    grep -oE '(window.playwrightReportBase64 = "|<(script|template) id="playwrightReportBase64"[^>]*>)data:application/zip;base64,[^"<]+(";|</[a-z]+>)' \
      playwright-report/index.html >index.html
    mv index.html playwright-report/
    kept=(results.json junit.xml test-results playwright-report blob-report)
  fi
  tar --owner=0 --group=0 -cJf "$here/$release.tar.xz" "${kept[@]}"
done
