"""Grade a class, and write what a teacher hands back. Start reading at `class_run.py`."""
