"""Turn a finished program into an assignment, a starter and an autograder."""
