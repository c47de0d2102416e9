"""From a scene to what it shows: requests, their cache, and the worker thread."""
