"""Scenes, and lessons made of them: frozen values, and the file that holds them."""
