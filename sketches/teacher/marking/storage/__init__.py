"""Where a graded class is kept: one SQLite file, and the folder of views around it."""
