"""The widgets behind the controls that views describe."""
