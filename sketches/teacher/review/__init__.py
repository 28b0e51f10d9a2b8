"""Marking in the browser: `python -m sketches review`."""
