"""The commands that set the project up, run it, test it and bundle it. None of this is shipped."""
