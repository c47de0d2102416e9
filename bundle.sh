#!/bin/sh
# Builds dist/lassolab, a folder that runs without Python on the kind of system it was built on.
set -eu
cd "$(dirname "$0")"
./setup.sh bundle
PYTHONPATH=. .venv/bin/pyinstaller --noconfirm --log-level WARN --name lassolab --specpath build \
  --add-data "$PWD/assets:assets" --collect-submodules core \
  --collect-data ziamath --collect-data ziafont --collect-data latex2mathml \
  --collect-submodules ziamath --collect-submodules ziafont --collect-all chardet \
  --exclude-module matplotlib --exclude-module pandas --exclude-module sklearn \
  --exclude-module pytest --exclude-module hypothesis --exclude-module mypy --exclude-module tkinter \
  main.py
echo "Built dist/lassolab. Copy the whole folder, and run lassolab inside it."
