"""Short sketches of one idea each, from an empty window to the Carrot Patch.

`python -m sketches list` prints them in order.
"""
