"""What the X-ray knows. It draws nothing, and runs none of the sketch's code but its hooks.

Start reading at `probe.py`, which stands between Processing and the sketch.
"""
