#!/bin/sh
# Sets the tests up if need be, and runs them without a display. Takes the arguments of pytest.
set -eu
cd "$(dirname "$0")"
./setup.sh test
QT_QPA_PLATFORM=offscreen exec .venv/bin/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal "$@"
