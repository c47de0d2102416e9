"""What `setup`, `run`, `test` and `bundle` do, on every system.

The shell and batch files at the top of the project only find Python and hand over to this file.
It runs before anything is installed, so it uses the standard library alone.
"""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

PROJECT = Path(__file__).resolve().parents[1]
VENV = Path(os.environ.get("LASSOLAB_VENV") or PROJECT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

# The libraries that Qt needs on Linux, and the Debian package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
}


def set_up(extras: Sequence[str] = ()) -> None:
    """Install what the app and these extras need. Once all is there, this needs no network."""
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is started by whatever Python there is)
        sys.exit("Lasso Lab needs Python 3.11 or later. If you have one, name it in PYTHON.")
    groups = requirements()
    for extra in extras:
        if extra not in groups:
            sys.exit(f"There is no extra {extra}. Choose from {', '.join(groups)}.")
    if sys.platform == "linux" and shutil.which("apt-get"):
        apt_install(missing_system_packages())
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)

    # Each group leaves a copy of the pyproject.toml that it was installed from.
    settings = (PROJECT / "pyproject.toml").read_bytes()
    records = {VENV / f"has-{group}": groups[group] for group in ("app", *extras)}
    if all(record.exists() and record.read_bytes() == settings for record in records):
        return
    print(f"Installing Python packages into {VENV.name}. This takes a few minutes.", flush=True)
    if not shutil.which("pip", path=PYTHON.parent):  # uv makes environments without it
        subprocess.run([PYTHON, "-m", "ensurepip", "--default-pip"], check=True)
    # The project itself is not installed. An editable install writes its path into a file as UTF-8,
    # and on Japanese Windows, Python 3.11 reads that as cp932 and may then not start at all.
    packages = [package for group in records.values() for package in group]
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", *packages], check=True)
    for record in records:
        record.write_bytes(settings)


def requirements() -> dict[str, list[str]]:
    """The packages that the app and each extra need."""
    import tomllib  # only after the version of Python has been checked

    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    return {"app": project["dependencies"], **project["optional-dependencies"]}


def missing_system_packages() -> list[str]:
    present = subprocess.check_output(["/sbin/ldconfig", "-p"], text=True)
    missing = [package for library, package in QT_LIBRARIES.items() if library not in present]
    return missing if importlib.util.find_spec("ensurepip") else [*missing, "python3-venv"]


def apt_install(packages: Sequence[str]) -> None:
    """Install Debian packages, through sudo if need be. If that fails, say so and carry on."""
    if not packages:
        return
    print("Installing system packages:", *packages, flush=True)
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    apt_get = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    try:
        subprocess.run([*apt_get, "update"], check=True)
        subprocess.run([*apt_get, "install", "--no-install-recommends", *packages], check=True)
    except (OSError, subprocess.CalledProcessError):
        print("That failed. Ask an administrator for: apt-get install", *packages, file=sys.stderr)


def run(arguments: Sequence[str]) -> NoReturn:
    set_up()
    hand_over(str(PROJECT / "main.py"), *arguments)


def test(arguments: Sequence[str]) -> NoReturn:
    set_up(["test"])
    os.chdir(PROJECT)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    in_parallel = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
    hand_over("-m", "pytest", "-q", *in_parallel, *arguments)


def bundle(arguments: Sequence[str]) -> NoReturn:
    set_up(["bundle"])
    os.chdir(PROJECT)
    hand_over("-m", "scripts.bundle", *arguments)


def hand_over(*arguments: str) -> NoReturn:
    """Run the environment's Python in place of this one, and end with its exit code."""
    if sys.platform == "win32":  # where exec would return to the prompt at once
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [str(PYTHON), *arguments])


TASKS = {"setup": set_up, "run": run, "test": test, "bundle": bundle}

if __name__ == "__main__":
    try:
        TASKS[sys.argv[1]](sys.argv[2:])
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed, for the reason above. The first run needs a network.")
    except KeyboardInterrupt:
        sys.exit(130)
