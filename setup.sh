#!/bin/sh
# Sets Lasso Lab up in .venv. Arguments name extras: test, lint, bundle.
exec "${PYTHON:-python3}" "$(dirname "$0")/scripts/tasks.py" setup "$@"
