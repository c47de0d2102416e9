"""Cards, views and lessons as files."""
