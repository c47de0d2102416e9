"""What the tabs share, so that the same thing looks and reads alike in all of them."""
