"""Export a sketch as one web page: `python -m sketches web`."""
