#!/bin/sh
# Makes sure that the tests find a Chromium. The arguments run a command in the project's environment.
set -eu
if [ -n "${CHROMIUM_PATH:-}" ] || command -v chromium >/dev/null; then
  exit 0
fi
# Ubuntu's chromium package is only a stub for a snap.
if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
  "$(dirname "$0")/install-debian.sh" chromium fonts-dejavu-core
else
  "$@" playwright install chromium
  cd tests/diagnosis/runner && npx playwright install chromium
fi
