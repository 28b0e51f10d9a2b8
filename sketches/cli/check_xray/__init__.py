"""python -m sketches check DIR --step N --xray: run a failed check once more, and show it."""
