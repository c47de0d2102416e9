#!/bin/sh
# Sets Lasso Lab up in .venv. Arguments name extras: test, lint, bundle.
# Once all is in place it does nothing, and needs no network.
set -eu
cd "$(dirname "$0")"

python=${PYTHON:-python3}
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
  echo "Lasso Lab needs Python 3.11 or later. If it is not '$python', name it in PYTHON." >&2
  exit 1
fi

if command -v apt-get >/dev/null; then
  missing=""
  # Qt's libraries, as file:package.
  for pair in libEGL.so.1:libegl1 libGL.so.1:libgl1 libglib-2.0.so.0:libglib2.0-0 \
    libfontconfig.so.1:libfontconfig1 libdbus-1.so.3:libdbus-1-3 libxkbcommon.so.0:libxkbcommon0 \
    libxkbcommon-x11.so.0:libxkbcommon-x11-0 libX11-xcb.so.1:libx11-xcb1 \
    libxcb-cursor.so.0:libxcb-cursor0 libxcb-icccm.so.4:libxcb-icccm4 \
    libxcb-keysyms.so.1:libxcb-keysyms1 libxcb-randr.so.0:libxcb-randr0 \
    libxcb-shape.so.0:libxcb-shape0 libxcb-sync.so.1:libxcb-sync1 \
    libxcb-xfixes.so.0:libxcb-xfixes0; do
    /sbin/ldconfig -p | grep -qF "${pair%:*}" || missing="$missing ${pair#*:}"
  done
  "$python" -c 'import ensurepip' 2>/dev/null || missing="$missing python3-venv"
  if [ -n "$missing" ]; then
    echo "Installing system packages:$missing"
    [ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
    # shellcheck disable=SC2086
    { $as_root apt-get update -qq && $as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends $missing; } ||
      echo "That failed. Ask an administrator to run: apt-get install$missing" >&2
  fi
fi

[ -x .venv/bin/python ] || "$python" -m venv .venv
wanted=""
for extra in app "$@"; do
  cmp -s pyproject.toml ".venv/has-$extra" || wanted="$wanted $extra"
done
[ -n "$wanted" ] || exit 0

echo "Installing Python packages into .venv"
[ -x .venv/bin/pip ] || .venv/bin/python -m ensurepip --default-pip >/dev/null
extras=$(echo "$*" | tr ' ' ,)
.venv/bin/python -m pip install --quiet --editable ".${extras:+[$extras]}"
for extra in $wanted; do cp pyproject.toml ".venv/has-$extra"; done
