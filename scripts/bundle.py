"""Builds Lasso Lab with PyInstaller into a folder that needs no Python, and zips it."""

import argparse
import ast
import pkgutil
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import PyInstaller.__main__
import scipy
from packaging.requirements import Requirement
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gui import VERSION
from scripts.tasks import PROJECT, requirements

SYSTEM = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
WORK = PROJECT / "build" / SYSTEM
DIST = PROJECT / "dist"
MAC_APP = "Lasso Lab.app"
OWN_PACKAGES = ("core", "gui")

Entry = tuple[str, str, str]  # PyInstaller's record of a file: its destination, source and kind

# Packages whose modules are found by name while the app runs, which PyInstaller cannot follow.
WHOLE_PACKAGES = (*OWN_PACKAGES, "ziamath", "ziafont", "chardet")
PACKAGES_WITH_DATA = ("ziamath", "ziafont", "latex2mathml")

# The app's packages import these only if they happen to be installed, or for work it never does.
UNUSED_MODULES = (
    *("matplotlib", "pandas", "sklearn", "pytest", "hypothesis", "mypy", "setuptools"),
    *("ssl", "_hashlib", "tkinter", "readline", "curses"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PySide6.QtNetwork"),
)
UNUSED_FILES = (
    "opengl32sw.dll",  # the plots are drawn without OpenGL
    "ucrtbase.dll",  # these two are part of Windows 10
    "api-ms-win-*.dll",
)

# Linux libraries that a desktop may lack, or have in another version. It has all the others.
LINUX_LIBRARIES = ["libxcb-*", "libxkbcommon*", "libX11-xcb*", "libffi*", "libbz2*", "libmpdec*"]


def main() -> None:
    argparse.ArgumentParser(prog="bundle", description=__doc__).parse_args()
    folders = ["--workpath", str(WORK), "--distpath", str(DIST)]
    spec = str(PROJECT / "scripts" / "lassolab.spec")
    PyInstaller.__main__.run(["--noconfirm", "--clean", "--log-level", "WARN", *folders, spec])
    archive = zip_bundle()
    print(f"Built {archive.relative_to(PROJECT)}, {archive.stat().st_size / 1e6:.0f} MB.")


def assemble() -> None:
    """Find what the app needs, and write it into dist. PyInstaller calls this from the spec."""
    found = Analysis(
        [str(PROJECT / "main.py")],
        hiddenimports=[name for package in WHOLE_PACKAGES for name in collect_submodules(package)],
        datas=data_files(),
        excludes=[*UNUSED_MODULES, *unused_scipy()],
        hookspath=[str(PROJECT / "scripts" / "hooks")],
    )
    if SYSTEM == "linux":
        found.exclude_system_libraries(LINUX_LIBRARIES)
        found.binaries = [without_debug_symbols(entry) for entry in found.binaries]
    modules = PYZ(found.pure)
    icon = None if SYSTEM == "linux" else str(draw_icon())

    def program(name: str, console: bool) -> EXE:
        return EXE(
            modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon
        )

    programs = [program("lassolab", console=SYSTEM != "macos")]
    if SYSTEM == "windows":
        # A Windows program either opens a console, or is one that the prompt neither hears nor
        # waits for. So there is one to type and one to double-click.
        programs.append(program("Lasso Lab", console=False))
    files = [entry for entry in found.binaries + found.datas if is_needed(entry)]
    folder = COLLECT(*programs, files, name="lassolab")
    if SYSTEM == "macos":
        BUNDLE(
            folder,
            name=MAC_APP,
            icon=icon,
            version=VERSION,
            bundle_identifier="org.lassolab.app",
            info_plist=mac_properties(),
        )


def data_files() -> list[tuple[str, str]]:
    """The assets, the manual, and the data and licences of packages, each with its folder."""
    files = [(str(PROJECT / folder), folder) for folder in ("assets", "docs")]
    for package in PACKAGES_WITH_DATA:
        files += collect_data_files(package)
    for requirement in requirements()["app"]:
        files += copy_metadata(Requirement(requirement).name, recursive=True)
    return files


def unused_scipy() -> list[str]:
    """SciPy's subpackages that the app's imports do not load. PyInstaller would take them all."""
    for name in imported_names():
        if name.startswith("scipy."):
            pkgutil.resolve_name(name)
    subpackages = (f"scipy.{name}" for name in scipy.submodules)
    return [name for name in subpackages if name not in sys.modules]


def imported_names() -> Iterator[str]:
    """The full name of all that the app imports, inside functions too."""
    for file in (file for package in OWN_PACKAGES for file in (PROJECT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def without_debug_symbols(entry: Entry) -> Entry:
    """Strip Python's own libraries. Those from wheels are left alone, as stripping breaks some."""
    destination, source, kind = entry
    if kind == "SYMLINK" or not destination.startswith(("libpython", "python3")):
        return entry
    stripped = WORK / Path(destination).name
    subprocess.run(["strip", "--strip-debug", source, "-o", stripped], check=True)
    return destination, str(stripped), kind


def is_needed(entry: Entry) -> bool:
    destination, _, kind = entry
    file = Path(destination)
    if kind == "SYMLINK" and SYSTEM == "linux":
        return False  # a USB stick cannot hold links, and the libraries find each other without
    if file.suffix == ".qm":
        return file.stem in ("qtbase_en", "qtbase_ja")
    return not any(file.match(pattern) for pattern in UNUSED_FILES)


def draw_icon() -> Path:
    """Draw the icon as a large PNG, which PyInstaller turns into the system's own format."""
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(PROJECT / "assets" / "icons" / "lassolab.svg")).render(painter)
    file = WORK / "icon.png"
    image.save(str(file))
    return file


def mac_properties() -> dict[str, Any]:
    """What Info.plist tells the Finder: the app owns .lesson files, and can also open tables."""
    lesson = "org.lassolab.lesson"
    tables = ["public.delimited-values-text", "public.spreadsheet"]
    return {
        "CFBundleLocalizations": ["en", "ja"],
        "LSMinimumSystemVersion": "14.4",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Lasso Lab lesson",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [lesson],
            },
            {
                "CFBundleTypeName": "Table",
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",
                "LSItemContentTypes": tables,
            },
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": lesson,
                "UTTypeDescription": "Lasso Lab lesson",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {"public.filename-extension": ["lesson"]},
            }
        ],
    }


def zip_bundle() -> Path:
    name = DIST / f"lassolab-{VERSION}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM != "macos":
        return Path(shutil.make_archive(str(name), "zip", DIST, "lassolab"))
    archive = Path(f"{name}.zip")  # ditto keeps the links that the app's signature covers
    subprocess.run(["ditto", "-c", "-k", "--keepParent", DIST / MAC_APP, archive], check=True)
    return archive


if __name__ == "__main__":
    main()
