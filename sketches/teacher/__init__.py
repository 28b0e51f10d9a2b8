"""What a starter leaves out: authoring, proving, starters, Gradescope, and grading a class."""
