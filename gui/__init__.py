"""The desktop app. It shows scenes; `core` does the mathematics."""

VERSION = "0.1.0"
