"""The process that runs a student's code. `supervisor.py` starts it, and is its only reader."""
