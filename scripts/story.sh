#!/bin/sh
# On a copy of the example shop, one stale test gets a branch, and one real bug stays red.
set -eu
shop=$(mktemp -d)/shop
trap 'rm -rf "$(dirname "$shop")"' EXIT
cp -R examples/shop "$shop"
cd "$shop"
CHROMIUM_PATH=${CHROMIUM_PATH:-$(command -v chromium || true)}
export CHROMIUM_PATH GIT_AUTHOR_NAME=Example GIT_AUTHOR_EMAIL=dev@example.com
export GIT_COMMITTER_NAME=Example GIT_COMMITTER_EMAIL=dev@example.com

say() { printf '\n== %s\n' "$1"; }
run_tests() { npx playwright test --grep 'adds shipping|with its price' | grep -E '✓|✘|passed|failed$' || true; }
change() {
  sed "$2" "$1" > edited && mv edited "$1"
  git commit --quiet --no-gpg-sign --all --message "$3"
  git show --format='%h %s' --unified=0 | grep -vE '^(diff|index|---|@@|$)' | cut -c1-130
}

npm ci --silent --no-audit --no-fund
git init --quiet --initial-branch=main
git add --all
git commit --quiet --no-gpg-sign --message 'Open the shop'
green=$(git rev-parse --short HEAD)

say 'Two commits land. One renames a test id, and one slips a digit.'
change public/js/components/summary.js 's/data-testid="total"/data-testid="grand-total"/' 'Name the totals alike'
change server/catalogue.js 's/price: 1850/price: 19750/' 'Raise the price of Guji to $19.75'

say 'Two tests go red.'
run_tests

say "truegreen repair --base $green"
truegreen repair --base "$green"

say 'On the branch the stale test passes, and the bug is still red.'
git checkout --quiet "$(git branch --list --format='%(refname:short)' 'truegreen/*')"
run_tests
