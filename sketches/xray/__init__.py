"""The X-ray: watch a sketch's hooks, calls and objects from outside, while it runs.

`model/` finds things out, `views/` draws them, and `window.py` is the sketch that hosts both and
the user's. Nothing here is imported unless a flag asks for it.
"""
