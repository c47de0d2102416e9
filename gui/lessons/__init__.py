"""Lessons: their pages and file, the one that is open, and editing, saving and recovering it."""
