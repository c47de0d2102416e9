"""Answering a lesson's questions in the window, and keeping a student's progress."""
