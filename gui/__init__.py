"""The desktop app. It shows scenes; `core` does the mathematics."""
