"""Turn an exception or a likely slip into a line, a cause and a fix.

`exceptions.py` puts an exception into words, by asking each function in its list of diagnoses in
turn. `lint/` reads a sketch before it starts, and only ever warns.
"""
