#!/bin/sh
# Sets Lasso Lab up if need be, and opens it. Takes the arguments of `lassolab`.
set -eu
here=$(dirname "$0")
"$here/setup.sh"
exec "$here/.venv/bin/python" "$here/main.py" "$@"
