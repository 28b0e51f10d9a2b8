"""Find a student's work in whatever was handed in."""
