"""Run the checks in a worker process, inside walls, and mark the work."""
