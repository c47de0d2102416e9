#!/bin/sh
# Sets Lasso Lab up if need be, and opens it. Takes the arguments of lassolab.
exec "${PYTHON:-python3}" "$(dirname "$0")/scripts/tasks.py" run "$@"
