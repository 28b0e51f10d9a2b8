"""Sound in a window. `sound.py` is what a sketch uses."""
