"""What checks are written with. Teachers import these names from `sketches.checks`."""
