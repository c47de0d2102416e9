"""Painting cards, on the screen and in files. The only code that imports pyqtgraph."""
