"""The X-ray: watch a sketch's hooks, calls and objects from outside, while it runs.

`probe.py` stands between Processing and the sketch. `panel.py` is a second sketch, in a window of
its own, that shows what the probe saw. Nothing here is imported unless a flag asks for it.
"""
