"""What a teacher needs: starters, handouts, grading a class, and Gradescope."""
