"""Explain a beginner's slips: the file and line, the cause and the fix.

`suspects.py` reads a sketch before it starts, and only ever warns. `explain.py` puts an exception
into words, by asking each function in its list of diagnoses in turn.
"""
