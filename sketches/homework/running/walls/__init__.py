"""What keeps the work that is being checked away from everything else on the machine."""
