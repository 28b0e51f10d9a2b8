"""Run a loaded sketch: in a window, or on a stage, where the caller supplies the frames."""
