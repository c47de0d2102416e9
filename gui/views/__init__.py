"""The words that views are written in, and the parts that tabs share. Nothing here needs Qt."""
