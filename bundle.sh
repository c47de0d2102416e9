#!/bin/sh
# Builds a zipped folder in dist that runs without Python, on the kind of system it was built on.
exec "${PYTHON:-python3}" "$(dirname "$0")/scripts/tasks.py" bundle "$@"
