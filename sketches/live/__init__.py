"""Live coding: a sketch takes in each saved change, and outlives its own errors.

The window belongs to a `Host`, which shows a `HostedSketch`. So the sketch can fail or start again
while the window stays. Start reading at `live_sketch.py`. A save travels from `file_watcher.py`
through `project.py`, `edits.py` and `start_up.py` to `patching.py` and `constants.py`.
"""
