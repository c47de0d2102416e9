"""Takes the place of PyInstaller's hook, which collects every Qt plugin and all that each needs.

The plugins left out bring GTK, a virtual keyboard, networking and embedded displays with them.
"""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

UNUSED = ("gtk", "virtualkeyboard", "tuio", "evdev", "egl", "vnc", "linuxfb", "vkkhr", "qpdf")

hiddenimports, every_binary, datas = add_qt6_dependencies(__file__)
binaries = [
    (file, folder)
    for file, folder in every_binary
    if not any(word in Path(file).name.lower() for word in UNUSED)
]
