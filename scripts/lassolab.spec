# PyInstaller starts from a .spec file. The work is in bundle.py, where ruff and mypy check it.
from scripts.bundle import assemble

assemble()
