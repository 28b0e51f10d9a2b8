"""What a student needs: the model of an assignment, and running its checks."""
