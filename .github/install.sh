#!/usr/bin/env bash
# Installs this copy of conform for the Action, in a virtual environment that nothing else in the job sees.
set -euo pipefail

source=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$RUNNER_TEMP/conform-venv

fail() {
  echo "::error title=conform cannot be installed::$1"
  exit 2
}

# -I, here and in the steps, keeps the checkout's files and the job's PYTHONPATH from being imported.
find_python() {
  for name in python3 python3.{15..11}; do
    if "$name" -I -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  return 1
}

[[ $RUNNER_OS != Windows ]] || fail "conform needs a Linux or macOS runner."
if [[ ! -f $venv/source || $(<"$venv/source") != "$source" ]]; then
  python=$(find_python) || fail "No Python 3.11 or later with venv is on PATH. Add actions/setup-python first."
  "$python" -I -m venv --clear "$venv"
  "$venv/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-input "$source"
  echo "$source" >"$venv/source"
fi
echo "python=$venv/bin/python" >>"$GITHUB_OUTPUT"
