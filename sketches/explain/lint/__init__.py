"""Find slips by reading the source. `sketch_slips.likely_slips` applies every rule."""
