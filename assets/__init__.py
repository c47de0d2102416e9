"""Files that ship with the app: data, the course, translations, fonts and the icon."""

from pathlib import Path

ROOT = Path(__file__).parent
