#!/bin/sh
# Sets the tests up if need be, and runs them without a display. Takes the arguments of pytest.
exec "${PYTHON:-python3}" "$(dirname "$0")/scripts/tasks.py" test "$@"
