"""Load a sketch, call its hooks in a window or on a stage, and explain its slips.

Start reading at `program.py`, then `hooks.py`. A window and a stage differ only in who supplies
the frames and the events.
"""
