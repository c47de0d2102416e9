"""The part of the window that shows a scene: its cards, its caption, and moving through it."""
