#!/bin/sh
# Installs what the tests use from conda-forge, as .tools/services: two servers, the workflow linter, and a
# Node that is new enough for the `skills` installer.
set -eu
cd "$(dirname "$0")/.."
link=$PWD/.tools/services
place=$link
# Both servers refuse to run as root, and the user that they run as may not be able to enter this clone.
[ "$(id -u)" != 0 ] || place=/opt/truegreen-test-services
packages="gitea=1.25 postgresql actionlint=1.7 shellcheck nodejs=22"
if [ "$(cat "$place/installed" 2>/dev/null)" != "$packages" ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "The tests need micromamba, mamba or conda on PATH, to install Gitea and PostgreSQL." >&2
    exit 1
  }
  umask 022
  # shellcheck disable=SC2086
  "$conda" create --yes --quiet --prefix "$place" --override-channels --channel conda-forge $packages >/dev/null
  echo "$packages" >"$place/installed"
fi
mkdir -p .tools
[ "$place" = "$link" ] || ln -sfn "$place" "$link"
