"""The widgets behind the controls that views describe, and the small dialogs."""
