"""What an assignment, a student's source and a result are."""
