"""Lasso Lab: `python main.py [FILE]` opens the window, and `python main.py export` writes plots."""

from gui.command_line import main

__all__ = ["main"]

if __name__ == "__main__":
    raise SystemExit(main())
