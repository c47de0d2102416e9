"""Cards as pyqtgraph scenes, on the screen and in files. The only code that imports pyqtgraph."""
