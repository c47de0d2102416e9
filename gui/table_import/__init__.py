"""The preview of a user's table, where its reading can be checked and changed."""
