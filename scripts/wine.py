"""Runs the project's Windows commands on Linux, under Wine, as on Japanese Windows 10.

    python3 -m scripts.wine test [PYTEST ARGUMENTS]
    python3 -m scripts.wine run [ARGUMENTS]
    python3 -m scripts.wine bundle

The first use builds a Windows Python in ~/.cache/lassolab-wine, and needs micromamba for that.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.tasks import PROJECT, apt_install

HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lassolab-wine"
SYSTEM = HOME / "prefix/drive_c/windows/system32"
LOCALE = "ja_JP.UTF-8"  # Wine turns this into code page 932
ICU = 78

# A file that each Debian package provides.
SYSTEM_PACKAGES = {
    "wine": "/usr/bin/wine",
    "wine64": "/usr/lib/wine/wine64",
    "binutils-mingw-w64-x86-64": "/usr/bin/x86_64-w64-mingw32-ld",
    "locales": "/usr/share/i18n/locales/ja_JP",
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 -m scripts.wine", description="Run a Windows command of the project in Wine."
    )
    parser.add_argument("command", choices=["test", "run", "bundle"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if not (HOME / "ready").exists():
        build_windows()
    encoding = "utf-8" if options.command == "run" else "cp932"  # export lists its files in UTF-8
    return wine("cmd", "/c", f"{options.command}.cmd", *options.arguments, encoding=encoding)


def wine(*command: str, encoding: str = "cp932") -> int:
    """Run a Windows program, pass its output on, and return its exit code."""
    python = HOME / "python"
    environment = os.environ | {
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEARCH": "win64",
        "WINEDEBUG": "-all",
        # Offer no .NET or browser, add nothing to the desktop's menus, and prefer our libraries.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase,mscms=n,b",
        "WINEPATH": f"{windows_path(python)};{windows_path(python / 'Library/bin')}",
        "LOCPATH": str(HOME),
        "LC_ALL": LOCALE,
        "PYTHON": windows_path(python / "python.exe"),
        "LASSOLAB_VENV": windows_path(HOME / "venv"),
    }
    # Python under Wine cannot start if its output is a file, so the output goes through a pipe.
    with subprocess.Popen(
        ["wine", *command],
        cwd=PROJECT,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding=encoding,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
    return process.returncode


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def build_windows() -> None:
    apt_install([name for name, file in SYSTEM_PACKAGES.items() if not Path(file).exists()])
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba first. It fetches Python for Windows from conda-forge.")
    print(f"Building a Windows Python in {HOME}", flush=True)
    shutil.rmtree(HOME, ignore_errors=True)  # what an interrupted build left
    HOME.mkdir(parents=True)
    subprocess.run(["localedef", "-i", "ja_JP", "-f", "UTF-8", HOME / LOCALE], check=True)
    fetch("python", "3.11")
    fetch("icu", str(ICU))
    # micromamba adds these for Linux, and Wine would take lib for Lib.
    for folder in ("lib", "bin"):
        shutil.rmtree(HOME / "python" / folder, ignore_errors=True)
    if wine("winecfg", "-v", "win10"):
        sys.exit("Wine could not be set up.")
    add_missing_libraries()
    (HOME / "ready").touch()


def fetch(package: str, version: str) -> None:
    """Install conda-forge's Windows build of a package, in a folder named after it."""
    source = ["--channel", "conda-forge", "--platform", "win-64", f"{package}={version}"]
    target = ["--root-prefix", str(HOME / "downloads"), "--prefix", str(HOME / package)]
    subprocess.run(["micromamba", "create", "--quiet", "--yes", *target, *source], check=True)


def add_missing_libraries() -> None:
    """Give Wine 8 what the app's packages expect of Windows 10."""
    # numpy needs complex functions that Wine's C runtime lacks.
    (SYSTEM / "ucrtbase.dll").unlink()
    shutil.copy(HOME / "python/ucrtbase.dll", SYSTEM)

    # Qt converts text with Windows' ICU, whose functions have no version in their names.
    for part in ("uc", "dt"):
        shutil.copy(HOME / f"icu/Library/bin/icu{part}{ICU}.dll", SYSTEM)
    listing = binutils("objdump", "-p", SYSTEM / f"icuuc{ICU}.dll")
    functions = set(re.findall(rf"\] (ucnv_\w+)_{ICU}$", listing, re.MULTILINE | re.IGNORECASE))
    link_library("icuuc", (f"{name} = icuuc{ICU}.{name}_{ICU}" for name in functions))

    # Rust, and so the Excel reader, asks this library for random numbers.
    link_library("bcryptprimitives", ["ProcessPrng = advapi32.SystemFunction036"])

    # Qt asks for the screen's colour profile, and does without if there is none.
    asked = "OpenColorProfileW GetColorProfileFromHandle WcsCreateIccProfile CloseColorProfile"
    link_library("mscms", (f"{name} = return_zero" for name in asked.split()))


def link_library(name: str, exports: Iterable[str]) -> None:
    """Make a system library whose functions return zero, or forward to another library's."""
    with TemporaryDirectory() as folder:
        source, code, definition = (Path(folder, f"{name}.{end}") for end in ("s", "o", "def"))
        source.write_text(".globl return_zero\nreturn_zero:\n  xorl %eax, %eax\n  ret\n")
        definition.write_text("\n".join(["EXPORTS", *exports, ""]))
        binutils("as", source, "-o", code)
        binutils("ld", "--shared", "--entry=0", code, definition, "-o", SYSTEM / f"{name}.dll")


def binutils(tool: str, *arguments: str | Path) -> str:
    return subprocess.check_output([f"x86_64-w64-mingw32-{tool}", *arguments], text=True)


if __name__ == "__main__":
    sys.exit(main())
